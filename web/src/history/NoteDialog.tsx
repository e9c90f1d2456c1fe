import { useState } from "react";
import { TextArea } from "react-aria-components";
import { session } from "../playground";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";

export function NoteDialog({ index, onClose }: { index: number; onClose: () => void }) {
  const [note, setNote] = useState(session.snapshot().history[index]?.step.note ?? "");
  return (
    <Dialog title={`A note on step ${index + 1}`} onClose={onClose}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          session.annotate(index, note.trim());
          onClose();
        }}
      >
        <TextArea
          className="input"
          aria-label="Note"
          rows={3}
          autoFocus
          placeholder="What should a reader notice here?"
          value={note}
          onChange={(event) => setNote(event.target.value)}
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
