import { beginLesson, editionOf, handedIn, type Lesson } from "dabble/lessons";
import { LIMITS } from "dabble/page";
import type { Redacted } from "dabble/page/share";
import { useEffect, useState } from "react";
import { session } from "../playground";
import { Contents } from "../share/Contents";
import { CopyRow } from "../share/CopyRow";
import { embedSnippet } from "../share/embed-snippet";
import { useDraft } from "../state/drafts";
import { Dialog } from "../ui/Dialog";
import { errorText, formatNumber } from "../ui/format";
import { linkTo, listedLesson } from "./opening";

export function ShareLessonDialog({ lesson, onClose }: { lesson: Lesson; onClose: () => void }) {
  const [made, setMade] = useState<Made>({});
  useEffect(() => {
    const listed = listedLesson();
    if (listed) return setMade({ link: `${location.origin}${location.pathname}?lesson=${listed.id}` });
    return make(linkTo(beginLesson(lesson)), setMade);
  }, [lesson]);
  return (
    <Dialog title="Share this lesson" wide onClose={onClose}>
      <p className="muted">
        The link opens the lesson at its start, with none of your work. This is edition <code>{editionOf(lesson)}</code>
        .
      </p>
      <LinkRow made={made} />
      {made.link && (
        <section className="share-section">
          <h3>Embed in a page</h3>
          <CopyRow label="Snippet" text={embedSnippet(made.link)} />
        </section>
      )}
    </Dialog>
  );
}

export function HandInDialog({ onClose }: { onClose: () => void }) {
  const [name, setName] = useDraft("hand-in name", "");
  const [made, setMade] = useState<Made & { name?: string }>({});
  useEffect(
    () => make(linkTo(handedIn(session.scenario(), name.trim())), (result) => setMade({ ...result, name })),
    [name],
  );
  return (
    <Dialog title="Hand in your work" wide onClose={onClose}>
      <p className="muted">
        Send this link to your teacher. It holds your files, commands and answers, and runs the checks again when it is
        opened. Nothing is uploaded.
      </p>
      <label className="field">
        Your name
        <input className="input" maxLength={80} value={name} onChange={(event) => setName(event.target.value)} />
      </label>
      <LinkRow made={made} busy={made.name !== name} />
    </Dialog>
  );
}

interface Made {
  link?: string;
  redacted?: Redacted;
  error?: string;
}

/** Gives the way to lose interest. */
function make(link: Promise<Made>, tell: (made: Made) => void): () => void {
  let wanted = true;
  link.then(
    (made) => wanted && tell(made),
    (error) => wanted && tell({ error: errorText(error) }),
  );
  return () => {
    wanted = false;
  };
}

function LinkRow({ made: { link, redacted, error }, busy }: { made: Made; busy?: boolean }) {
  if (!link) return <p role="status">{error ?? "Packing…"}</p>;
  return (
    <>
      <CopyRow label="Link" text={link} variant="primary" busy={busy} />
      {link.length > LIMITS.comfortableLink && (
        <p className="callout" data-tone="warning">
          This link has {formatNumber(link.length)} characters, and chat and mail often cut one past{" "}
          {formatNumber(LIMITS.comfortableLink)}. Send it in a file or on a page.
        </p>
      )}
      {redacted && <Contents redacted={redacted} />}
    </>
  );
}
