import type { Relation } from "dabble/page";
import { useState } from "react";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { ErrorNote } from "../ui/ErrorNote";
import { errorText } from "../ui/format";
import { insertRow } from "./rowEdits";
import type { Row } from "./rows";

interface Props {
  table: Relation;
  /** The selected row, whose values are the quickest start. */
  like: Row | undefined;
  onClose: () => void;
}

export function AddRowDialog({ table, like, onClose }: Props) {
  const [row, setRow] = useState<Row>(() => table.columns.map((_, index) => like?.[index] ?? null));
  const [error, setError] = useState<string>();
  const [saving, setSaving] = useState(false);
  return (
    <Dialog title={`Add a row to ${table.schema}.${table.name}`} onClose={onClose}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          setSaving(true);
          insertRow(table, row)
            .then(onClose, (problem) => setError(errorText(problem)))
            .finally(() => setSaving(false));
        }}
      >
        <div className="row-form">
          {table.columns.map(({ name, type }, index) => (
            <label key={name}>
              <span className="truncate">
                {name} <small className="muted">{type.toLowerCase()}</small>
              </span>
              <input
                className="input mono"
                placeholder="NULL"
                spellCheck={false}
                autoFocus={index === 0}
                value={row[index] ?? ""}
                onChange={({ target }) => setRow(row.with(index, target.value || null))}
              />
            </label>
          ))}
        </div>
        <ErrorNote error={error} mono />
        <div className="dialog-actions">
          <Button onPress={onClose}>Cancel</Button>
          <Button type="submit" variant="primary" isPending={saving}>
            Add row
          </Button>
        </div>
      </form>
    </Dialog>
  );
}
