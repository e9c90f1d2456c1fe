import { indentUnit } from "@codemirror/language";
import { highlightSelectionMatches } from "@codemirror/search";
import { Annotation, EditorSelection, EditorState, type StateEffect } from "@codemirror/state";
import { EditorView, highlightActiveLine, highlightActiveLineGutter, lineNumbers, tooltips } from "@codemirror/view";
import { type RefObject, useLayoutEffect, useRef } from "react";
import { session, storedText, textOf, watchSession } from "../playground";
import { useProblems } from "../state/diagnostics";
import { type Place, useTabs } from "../state/tabs";
import { FileIdentities } from "./fileIdentities";
import { followWarehouse } from "./followWarehouse";
import { languageHelp } from "./languageHelp";
import { languageOf } from "./languages";
import { toEditorOffset, toEditorText, toStoredText } from "./lineEnds";
import { changeBetween, editing, viewing } from "./setup";
import { underline, underlines } from "./underlines";

const identities = new FileIdentities(session);

/** Each file's undo history, cursor and scroll, kept while another file or pane is in view. */
const savedStates = new Map<string, { identity: symbol; state: EditorState; scroll: StateEffect<unknown> }>();
watchSession(
  (state) => state.opened,
  // Wait until the closed workspace's editor has saved its state, or that state would stay.
  () => setTimeout(() => savedStates.clear()),
);

/** Marks a change that came from the session (a fix, an undo, a rewind), and so must not be written back. */
const fromSession = Annotation.define<boolean>();

function createState(path: string, selection?: EditorSelection): EditorState {
  return EditorState.create({
    doc: toEditorText(storedText(path)),
    selection,
    extensions: [
      editing,
      viewing(`Source of ${path}`),
      underlines,
      lineNumbers(),
      highlightActiveLine(),
      highlightActiveLineGutter(),
      highlightSelectionMatches(),
      tooltips({ position: "fixed" }),
      indentUnit.of(/\.ya?ml$/i.test(path) ? "  " : "    "),
      followWarehouse((warehouse) => languageOf(path, warehouse)),
      languageHelp(path),
      path.endsWith(".md") ? EditorView.lineWrapping : [],
      EditorView.updateListener.of(({ docChanged, transactions, state }) => {
        if (!docChanged || transactions.some((transaction) => transaction.annotation(fromSession))) return;
        session.write({ [path]: toStoredText(state.doc.toString(), storedText(path)) });
      }),
    ],
  });
}

function selectionAt(view: EditorView, path: string, place: Place) {
  const { doc } = view.state;
  if ("line" in place) return EditorSelection.cursor(doc.line(Math.max(1, Math.min(place.line, doc.lines))).from);
  return EditorSelection.range(
    toEditorOffset(storedText(path), place.to),
    toEditorOffset(storedText(path), place.from),
  );
}

export function FileEditor({ path, viewRef }: { path: string; viewRef: RefObject<EditorView | null> }) {
  const parent = useRef<HTMLDivElement>(null);

  useLayoutEffect(() => {
    if (!parent.current) return;
    let identity = identities.of(path);
    const kept = savedStates.get(path)?.identity === identity ? savedStates.get(path) : undefined;
    const view = new EditorView({
      parent: parent.current,
      state: kept?.state ?? createState(path),
      scrollTo: kept?.scroll,
    });
    viewRef.current = view;

    function follow() {
      const text = textOf(session.snapshot(), path);
      if (text === undefined) return;
      const before = view.state.doc.toString();
      const after = toEditorText(text);
      if (before !== after) view.dispatch({ changes: changeBetween(before, after), annotations: fromSession.of(true) });
      if (identity === identities.of(path)) return;
      // A new state has nothing to undo.
      identity = identities.of(path);
      const scroll = view.scrollSnapshot();
      view.setState(createState(path, view.state.selection));
      view.dispatch({ effects: scroll });
    }
    function reveal() {
      const wanted = useTabs.getState().reveal;
      if (wanted?.path !== path) return;
      useTabs.setState({ reveal: undefined });
      if (wanted.place) {
        const selection = selectionAt(view, path, wanted.place);
        view.dispatch({ selection, effects: EditorView.scrollIntoView(selection.head, { y: "center" }) });
      }
      // A frame later, once a closing dialog has handed the focus back.
      requestAnimationFrame(() => view.focus());
    }
    function mark() {
      // On a rewind, the problems can change before the text does. Update the text first, so that their positions match
      // it.
      follow();
      underline(view, path, storedText(path), useProblems.getState().problems);
    }

    mark();
    reveal();
    const stops = [
      watchSession((state) => state.files[path], follow),
      useProblems.subscribe(mark),
      useTabs.subscribe(reveal),
    ];
    return () => {
      for (const stop of stops) stop();
      savedStates.set(path, { identity, state: view.state, scroll: view.scrollSnapshot() });
      viewRef.current = null;
      view.destroy();
    };
  }, [path, viewRef]);

  return <div ref={parent} className="code" />;
}
