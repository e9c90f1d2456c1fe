import { useEffect, useEffectEvent, useRef, useState } from "react";

interface Props {
  label: string;
  value: string | null;
  /** Whether Enter may save this text. If not, the editor stays open. */
  canSave: (text: string) => boolean;
  /** Called once. The text is undefined if nothing was changed. */
  onDone: (text: string | undefined) => void;
  /** Gives the focus back to the grid. */
  onLeave: () => void;
}

function focusAndSelect(input: HTMLTextAreaElement | null): void {
  input?.focus();
  input?.select();
}

/** A textarea, as an input would drop a value's line breaks. Every way of leaving it saves, except Escape. */
export function CellEditor({ label, value, canSave, onDone, onLeave }: Props) {
  /** What is typed and not saved yet. */
  const typed = useRef<string>(undefined);
  const [isRefused, setRefused] = useState(false);

  function finish() {
    const text = typed.current;
    typed.current = undefined;
    onDone(text);
  }

  // No blur comes when the page closes, or when the cell goes because its tab does.
  const saveTyped = useEffectEvent(() => typed.current !== undefined && finish());
  useEffect(() => {
    const save = () => void saveTyped();
    // Captured, so that the edit is there when the workspace is checked for unsaved work.
    addEventListener("beforeunload", save, { capture: true });
    return () => {
      removeEventListener("beforeunload", save, { capture: true });
      save();
    };
  }, []);

  return (
    <textarea
      ref={focusAndSelect}
      aria-label={label}
      aria-invalid={isRefused}
      rows={1}
      wrap="off"
      spellCheck={false}
      defaultValue={value ?? ""}
      onChange={({ target }) => {
        typed.current = target.value === value ? undefined : target.value;
        setRefused(false);
      }}
      onBlur={finish}
      onKeyDown={(event) => {
        const saves = event.key === "Enter" && !event.shiftKey && !event.nativeEvent.isComposing;
        if (!saves && event.key !== "Escape") return;
        event.preventDefault();
        if (!saves) typed.current = undefined;
        if (typed.current === undefined || canSave(typed.current)) onLeave();
        else setRefused(true);
      }}
    />
  );
}
