import { Compartment, EditorState } from "@codemirror/state";
import { Decoration, EditorView, lineNumbers } from "@codemirror/view";
import type { WarehouseName } from "dabble/page";
import { useLayoutEffect, useRef } from "react";
import { followWarehouse } from "./followWarehouse";
import { plainSql } from "./languages";
import { changeBetween, viewing } from "./setup";

interface Props {
  label: string;
  /** With plain line ends. */
  text: string;
  /** Ranges of the text to mark as changed. */
  marks?: { from: number; to: number }[];
  stale?: boolean;
  /** Whose SQL it is. Default: the workspace's. */
  warehouse?: WarehouseName;
}

const marking = new Compartment();
const changed = Decoration.mark({ tagName: "ins", class: "code-changed" });

/** SQL to read, not to edit. */
export function CodeView({ label, text, marks, stale, warehouse }: Props) {
  const parent = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(null);

  useLayoutEffect(() => {
    if (!parent.current) return;
    const created = new EditorView({
      parent: parent.current,
      extensions: [
        viewing(label),
        warehouse ? plainSql(warehouse) : followWarehouse(plainSql),
        lineNumbers(),
        EditorView.lineWrapping,
        EditorState.readOnly.of(true),
        // No on-screen keyboard.
        EditorView.contentAttributes.of({ inputmode: "none" }),
        marking.of([]),
      ],
    });
    view.current = created;
    return () => created.destroy();
  }, [label, warehouse]);

  useLayoutEffect(() => {
    const ranges = marks?.map(({ from, to }) => changed.range(from, to)) ?? [];
    view.current?.dispatch({
      changes: changeBetween(view.current.state.doc.toString(), text),
      effects: marking.reconfigure(EditorView.decorations.of(Decoration.set(ranges))),
    });
  }, [text, marks]);

  return <div ref={parent} className="code" data-stale={stale} />;
}
