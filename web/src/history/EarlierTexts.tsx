import { type EarlierText, readEarlierTexts } from "dabble/page";
import { TextSearch, Undo2 } from "lucide-react";
import { useDeferredValue, useMemo, useState } from "react";
import { CodeView } from "../editor/CodeView";
import { toEditorText } from "../editor/lineEnds";
import { changeFiles } from "../files/operations";
import { session, useSession } from "../playground";
import { CopyButton } from "../share/CopyButton";
import { showPanel } from "../state/layout";
import { openFile } from "../state/tabs";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { ErrorNote } from "../ui/ErrorNote";
import { baseName, count, errorText } from "../ui/format";
import { formatTime, lineAt } from "./describe";

const MOST_SHOWN = 50;
const SOURCES = { file: "A file", console: "SQL console", note: "A note", command: "A cancelled command" };

interface Found {
  index: number;
  earlier: EarlierText;
  text: string;
  excerpt: string;
}

/** Text that was typed and then removed or replaced, before any step kept it. */
export function EarlierTexts() {
  const texts = useSession((state) => state.earlierTexts);
  const [open, setOpen] = useState(false);
  if (texts.length === 0) return null;
  return (
    <>
      <Button size="small" variant="quiet" icon={TextSearch} onPress={() => setOpen(true)}>
        Earlier text
      </Button>
      {open && <EarlierTextsDialog texts={texts} onClose={() => setOpen(false)} />}
    </>
  );
}

/** The newest matches, newest first. */
function search(texts: EarlierText[], query: string): { found: Found[]; total: number } {
  const wanted = query.trim().toLowerCase();
  const found: Found[] = [];
  let total = 0;
  for (const [earlier, text] of readEarlierTexts(texts)) {
    const offset = wanted ? text.toLowerCase().indexOf(wanted) : earlier.head;
    if (offset < 0 && !nameOf(earlier).toLowerCase().includes(wanted)) continue;
    found.push({ index: total++, earlier, text, excerpt: lineAt(text, offset < 0 ? earlier.head : offset) });
    if (found.length > MOST_SHOWN) found.shift();
  }
  return { found: found.reverse(), total };
}

const nameOf = ({ kind, path }: EarlierText): string => path ?? SOURCES[kind];

function EarlierTextsDialog({ texts, onClose }: { texts: EarlierText[]; onClose: () => void }) {
  const [query, setQuery] = useState("");
  const [picked, setPicked] = useState<EarlierText>();
  const [error, setError] = useState<string>();
  const searched = useDeferredValue(query);
  const { found, total } = useMemo(() => search(texts, searched), [texts, searched]);
  const chosen = found.find(({ earlier }) => earlier === picked) ?? found[0];

  function restore({ earlier: { path }, text }: Found) {
    try {
      if (path === undefined) {
        session.setConsoleText(text);
        showPanel("console");
      } else {
        changeFiles(`Restored an earlier text of ${baseName(path)}`, { [path]: text });
        openFile(path);
      }
      onClose();
    } catch (reason) {
      setError(errorText(reason));
    }
  }

  return (
    <Dialog title="Earlier text" wide onClose={onClose}>
      <p className="muted">
        Each time you removed something that you had typed, the text from just before was kept. It is never shared.
      </p>
      <input
        className="input"
        type="search"
        aria-label="Search earlier text"
        placeholder="File name or text"
        value={query}
        onChange={(event) => setQuery(event.target.value)}
      />
      {chosen ? (
        <>
          <ul className="choice-list earlier-texts" aria-label="Earlier texts">
            {found.map(({ index, earlier, excerpt }) => (
              <li key={index}>
                <button type="button" aria-current={earlier === chosen.earlier} onClick={() => setPicked(earlier)}>
                  <code className="truncate">{excerpt}</code>
                  <span className="muted truncate">
                    {nameOf(earlier)} · {formatTime(earlier.replaced)}
                  </span>
                </button>
              </li>
            ))}
          </ul>
          {total > found.length && <p className="muted">Search to find {count(total - found.length, "older text")}.</p>}
          <div className="earlier-text">
            <CodeView label="The chosen text" text={toEditorText(chosen.text)} />
          </div>
          <ErrorNote error={error} />
          <div className="dialog-actions">
            <CopyButton label="Copy" text={() => chosen.text} />
            {["file", "console"].includes(chosen.earlier.kind) && (
              <Button variant="primary" icon={Undo2} onPress={() => restore(chosen)}>
                Restore
              </Button>
            )}
          </div>
        </>
      ) : (
        <p role="status">Nothing found. If a step recorded the text, go back to that step in the History tab.</p>
      )}
    </Dialog>
  );
}
