import { closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { bracketMatching } from "@codemirror/language";
import { search, searchKeymap } from "@codemirror/search";
import { type ChangeSpec, EditorState, type Extension } from "@codemirror/state";
import { drawSelection, EditorView, keymap } from "@codemirror/view";
import { difference } from "dabble/page";
import { highlighting } from "./languages";
import "./editor.css";

/** What every view of code has. Tab is left unbound, so that it always leaves the editor. */
export function viewing(label: string): Extension {
  return [
    highlighting,
    drawSelection(),
    search({ top: true }),
    keymap.of([...searchKeymap, ...defaultKeymap]),
    EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
  ];
}

export const editing: Extension = [
  history(),
  closeBrackets(),
  bracketMatching(),
  EditorState.allowMultipleSelections.of(true),
  keymap.of([...closeBracketsKeymap, ...historyKeymap]),
];

/** One change that turns `before` into `after`. It keeps their common start and end, so the cursor does not jump. */
export function changeBetween(before: string, after: string): ChangeSpec {
  const { head, middle, tail } = difference(before, after);
  return { from: head, to: before.length - tail, insert: middle };
}
