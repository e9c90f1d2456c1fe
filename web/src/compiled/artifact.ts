import { session, watchSession } from "../playground";
import { showArea } from "../state/layout";
import { workspaceStore } from "../state/store";
import { activeFile } from "../state/tabs";
import { download } from "../ui/download";
import { baseName } from "../ui/format";
import { toast, toastError } from "../ui/Toasts";

/** A file under target/ that is shown in place of the live compiled SQL. */
export const useArtifact = workspaceStore<{ shown?: { title: string; path: string; text: string } }>(() => ({}));

export const closeArtifact = () => useArtifact.setState({ shown: undefined });

watchSession(activeFile, closeArtifact);
watchSession((state) => state.files, closeArtifact);

/** A longer file, such as a large manifest.json, is downloaded instead of shown. */
const LONGEST_SHOWN = 1_000_000;

export async function showArtifact(path: string, title: string): Promise<void> {
  try {
    const text = await session.read(path);
    if (text === undefined) return toast(`${path} is no longer there.`);
    if (text.length > LONGEST_SHOWN) return download(baseName(path), new Blob([text]));
    useArtifact.setState({ shown: { title, path, text } });
    showArea("compiled");
  } catch (error) {
    toastError(error);
  }
}
