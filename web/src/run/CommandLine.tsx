import type { Completions } from "dabble/page";
import { Play, Square } from "lucide-react";
import { type KeyboardEvent, useEffect, useId, useRef, useState } from "react";
import { flushSync } from "react-dom";
import { session, useSession } from "../playground";
import { workspaceStore } from "../state/store";
import { Button } from "../ui/Button";
import { runCommand } from "./commands";

export const COMMAND_BOX = "command-box";
const MOST_OFFERS = 50;

/** Kept outside the component, so that a look at another pane does not lose what was typed. */
export const useDraft = workspaceStore(() => ({ line: "" }));
const setLine = (line: string) => useDraft.setState({ line });

/** Earlier command lines, newest first, each once. */
function pastLines(): string[] {
  const { history } = session.snapshot();
  return [...new Set(history.flatMap(({ step }) => ("dbt" in step ? [step.dbt] : [])).reverse())];
}

/** Completions, with the line that they were worked out for. */
type Offer = Completions & { line: string };

/** What still holds of an offer after more typing, until the next one arrives. */
function narrowed(offer: Offer, line: string): Offer | undefined {
  if (offer.line === line) return offer;
  const [head, tail] = [offer.line.slice(0, offer.from), offer.line.slice(offer.to)];
  const to = line.length - tail.length;
  if (to < offer.from || !line.startsWith(head) || !line.endsWith(tail)) return undefined;
  const items = offer.items.filter(({ label }) => label.startsWith(line.slice(offer.from, to)));
  return items.length > 0 ? { ...offer, to, items, line } : undefined;
}

const scrollIntoView = (node: HTMLElement | null) => node?.scrollIntoView({ block: "nearest" });

/** Whether there is something to stop. The page's own quick queries do not count, or Stop would flicker. */
function useBusy(): boolean {
  const activity = useSession((state) => state.activity.kind);
  const [slow, setSlow] = useState(false);
  useEffect(() => {
    if (activity !== "querying") return setSlow(false);
    const timer = setTimeout(() => setSlow(true), 300);
    return () => clearTimeout(timer);
  }, [activity]);
  return activity === "querying" ? slow : activity !== "idle";
}

export function CommandLine() {
  const { line } = useDraft();
  const busy = useBusy();
  const listId = useId();
  const box = useRef<HTMLTextAreaElement>(null);
  const [answered, setOffer] = useState<Offer>();
  const offer = answered && narrowed(answered, line);
  const [picked, setPicked] = useState(-1);
  /** How far back in the history we are, and what was typed before going there. */
  const recall = useRef({ index: -1, draft: "" });
  const asked = useRef(0);

  function closeOffer() {
    asked.current += 1;
    setOffer(undefined);
    setPicked(-1);
  }

  async function complete(text: string, offset: number) {
    const ticket = ++asked.current;
    const answer = await session.ask("completeCommand", text, offset).catch(() => undefined);
    if (ticket !== asked.current) return;
    const typed = text.slice(answer?.from, answer?.to);
    const items = answer?.items.filter(({ label }) => label !== typed).slice(0, MOST_OFFERS) ?? [];
    setOffer(answer && items.length > 0 ? { ...answer, items, line: text } : undefined);
    setPicked(-1);
  }

  function accept(index: number) {
    const item = offer?.items[index];
    if (!offer || !item) return;
    const head = line.slice(0, offer.from) + (item.insert ?? item.label);
    flushSync(() => setLine(head + line.slice(offer.to)));
    box.current?.setSelectionRange(head.length, head.length);
    // After "tag:" or a folder there is more to choose.
    if (/[:/.]$/.test(head)) complete(useDraft.getState().line, head.length);
    else closeOffer();
  }

  function submit() {
    if (!line.trim()) return box.current?.focus();
    closeOffer();
    recall.current.index = -1;
    setLine("");
    runCommand(line.trim());
  }

  function browse(by: number) {
    const past = pastLines();
    const index = Math.max(-1, Math.min(past.length - 1, recall.current.index + by));
    if (recall.current.index === -1) recall.current.draft = line;
    recall.current.index = index;
    setLine(past[index] ?? recall.current.draft);
  }

  function onKeyDown(event: KeyboardEvent<HTMLTextAreaElement>) {
    const { key, shiftKey, ctrlKey, currentTarget } = event;
    if (event.nativeEvent.isComposing || shiftKey) return;
    const caret = currentTarget.selectionStart;
    const size = offer?.items.length ?? 0;
    if (key === "Enter" && picked >= 0) accept(picked);
    else if (key === "Enter") submit();
    else if (key === " " && ctrlKey) complete(line, caret);
    else if (offer && key === "Tab") accept(Math.max(0, picked));
    else if (offer && key === "Escape") closeOffer();
    else if (offer && key === "ArrowDown") setPicked((picked + 1) % size);
    else if (offer && key === "ArrowUp") setPicked((Math.max(0, picked) + size - 1) % size);
    else if (key === "ArrowUp" && !line.slice(0, caret).includes("\n")) browse(1);
    else if (key === "ArrowDown" && !line.slice(caret).includes("\n")) browse(-1);
    else return;
    event.preventDefault();
  }

  return (
    <div className="command-line">
      <label className="command-box">
        <span aria-hidden>{/^\s*(?:\$\s*)?dbt\b/.test(line) ? "$" : "$ dbt"}</span>
        {/* A textarea, as an input would drop the line breaks of a pasted command. */}
        <textarea
          ref={box}
          id={COMMAND_BOX}
          rows={Math.min(5, line.split("\n").length)}
          aria-label="dbt command"
          aria-autocomplete="list"
          aria-controls={offer ? listId : undefined}
          aria-activedescendant={picked >= 0 ? `${listId}-${picked}` : undefined}
          placeholder="type a command…"
          spellCheck={false}
          autoCapitalize="off"
          autoCorrect="off"
          enterKeyHint="go"
          value={line}
          onChange={({ target }) => {
            setLine(target.value);
            setPicked(-1);
            recall.current.index = -1;
            if (target.value.trim()) complete(target.value, target.selectionStart);
            else closeOffer();
          }}
          onKeyDown={onKeyDown}
          onBlur={closeOffer}
        />
      </label>
      <Button variant="primary" icon={Play} onPress={submit}>
        <span className="wide-only">Run</span>
      </Button>
      <Button variant={busy ? "danger" : "plain"} icon={Square} isDisabled={!busy} onPress={() => session.stop()}>
        <span className="wide-only">Stop</span>
      </Button>
      {offer && (
        <div id={listId} className="popover command-offers" role="listbox" aria-label="Completions" tabIndex={-1}>
          {offer.items.map(({ label, detail }, index) => (
            <div
              key={label}
              ref={index === picked ? scrollIntoView : undefined}
              id={`${listId}-${index}`}
              role="option"
              tabIndex={-1}
              aria-selected={index === picked}
              onMouseDown={(event) => {
                event.preventDefault();
                accept(index);
              }}
            >
              <code>{label}</code>
              <span className="muted truncate">{detail}</span>
              {index === Math.max(0, picked) && <kbd aria-hidden>Tab</kbd>}
            </div>
          ))}
        </div>
      )}
    </div>
  );
}
