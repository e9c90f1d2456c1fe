import { readGitHub } from "dabble/page";
import { Input, Label, Text, TextField } from "react-aria-components";
import { useDraft } from "../state/drafts";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { importProject, useImport } from "./importing";

function open(address: string): void {
  const stop = new AbortController();
  void importProject(async (onProgress) => {
    const stopWatching = useImport.subscribe(({ stage }) => stage !== "reading" && stop.abort());
    return readGitHub(address, { onProgress, stopped: stop.signal }).finally(stopWatching);
  });
}

export function GitHubDialog({ onClose }: { onClose: () => void }) {
  // Kept after it is submitted too, so that a mistake in it can be corrected.
  const [address, setAddress] = useDraft("GitHub address", "");
  return (
    <Dialog title="Open from GitHub" onClose={onClose}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          onClose();
          open(address);
        }}
      >
        <TextField className="field" value={address} onChange={setAddress} autoFocus>
          <Label>Address of a public repository</Label>
          <Input className="input" inputMode="url" spellCheck={false} placeholder="https://github.com/owner/name" />
          <Text slot="description" className="muted">
            The address of a branch or a folder works too.
          </Text>
        </TextField>
        <div className="dialog-actions">
          <Button variant="primary" type="submit" isDisabled={!address.trim()}>
            Open project
          </Button>
        </div>
      </form>
    </Dialog>
  );
}
