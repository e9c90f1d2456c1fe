import type { Relation } from "dabble/page";
import { useState } from "react";
import { relationKey } from "../state/catalog";
import { useDraft } from "../state/drafts";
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
  // By column name, since the table may have other columns by the time that the dialog opens again.
  const [start] = useState(() =>
    Object.fromEntries(table.columns.map(({ name }, index) => [name, like?.[index] ?? null])),
  );
  const [values, setValues] = useDraft(`new row of ${relationKey(table)}`, start);
  const row = table.columns.map(({ name }) => (Object.hasOwn(values, name) ? (values[name] ?? null) : null));
  const [error, setError] = useState<string>();
  const [saving, setSaving] = useState(false);
  function forgetAndClose() {
    setValues(undefined);
    onClose();
  }
  return (
    <Dialog title={`Add a row to ${table.schema}.${table.name}`} onClose={onClose}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          if (saving) return;
          setSaving(true);
          insertRow(table, row)
            .then(forgetAndClose, (problem) => setError(errorText(problem)))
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
                onChange={({ target }) => setValues({ ...values, [name]: target.value || null })}
              />
            </label>
          ))}
        </div>
        <ErrorNote error={error} mono />
        <div className="dialog-actions">
          <Button onPress={forgetAndClose}>Cancel</Button>
          <Button type="submit" variant="primary" isPending={saving}>
            Add row
          </Button>
        </div>
      </form>
    </Dialog>
  );
}
