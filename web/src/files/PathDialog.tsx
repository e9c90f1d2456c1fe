import { useState } from "react";
import { useDraft } from "../state/drafts";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { ErrorNote } from "../ui/ErrorNote";
import { errorText, folderOf } from "../ui/format";

interface Props {
  title: string;
  action: string;
  initial: string;
  /** The name under which a path is kept if the dialog closes before it is submitted. */
  draft: string;
  /** Throws to refuse the path. */
  onSubmit: (path: string) => void;
  onClose: () => void;
}

/** Selects the name between the folder and the extension, which is what people come to change. */
function selectName(input: HTMLInputElement | null): void {
  if (!input) return;
  const start = folderOf(input.value).length;
  const dot = input.value.lastIndexOf(".");
  input.focus();
  input.setSelectionRange(start, dot > start ? dot : input.value.length);
}

export function PathDialog({ title, action, initial, draft, onSubmit, onClose }: Props) {
  const [path, setPath] = useDraft(draft, initial);
  const [error, setError] = useState<string>();
  function forgetAndClose() {
    setPath(undefined);
    onClose();
  }
  return (
    <Dialog title={title} onClose={onClose}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          try {
            onSubmit(path.trim());
            forgetAndClose();
          } catch (problem) {
            setError(errorText(problem));
          }
        }}
      >
        <label className="field">
          Path
          <input
            ref={selectName}
            className="input mono"
            spellCheck={false}
            autoCapitalize="off"
            aria-invalid={error !== undefined}
            value={path}
            onChange={(event) => setPath(event.target.value)}
          />
        </label>
        <ErrorNote error={error} />
        <div className="dialog-actions">
          <Button onPress={forgetAndClose}>Cancel</Button>
          <Button type="submit" variant="primary">
            {action}
          </Button>
        </div>
      </form>
    </Dialog>
  );
}
