import { TextArea } from "react-aria-components";
import { session, useSession } from "../playground";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";

/** The note is saved as it is typed, so every way to close the dialog keeps it. */
export function NoteDialog({ index, onClose }: { index: number; onClose: () => void }) {
  const note = useSession(({ history }) => history[index]?.step.note ?? "");
  function close() {
    session.annotate(index, note.trim());
    onClose();
  }
  return (
    <Dialog title={`A note on step ${index + 1}`} onClose={close}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          close();
        }}
      >
        <TextArea
          className="input"
          aria-label="Note"
          rows={3}
          autoFocus
          placeholder="What should a reader notice here?"
          value={note}
          onChange={(event) => session.annotate(index, event.target.value)}
        />
        <div className="dialog-actions">
          <Button variant="primary" type="submit">
            Save note
          </Button>
        </div>
      </form>
    </Dialog>
  );
}
