import { EditorView, keymap, placeholder } from "@codemirror/view";
import { Play } from "lucide-react";
import { useLayoutEffect, useRef } from "react";
import { plainSql } from "../editor/languages";
import { changeBetween, editing, viewing } from "../editor/setup";
import { session, watchSession } from "../playground";
import { workspaceStore } from "../state/store";
import { Button } from "../ui/Button";
import { ErrorNote } from "../ui/ErrorNote";
import { count, MOD } from "../ui/format";
import { RowsView } from "./RowsView";
import { type Source, subquery } from "./rows";

interface Console {
  running: boolean;
  answer?: { id: number; source?: Source; badge?: string; error?: string };
}

const useConsole = workspaceStore<Console>(() => ({ running: false }));

/** Runs the selection, or else all of the text, as a recorded step. */
async function run({ state }: EditorView): Promise<void> {
  const { from, to } = state.selection.main;
  const sql = (state.sliceDoc(from, to) || state.doc.toString()).trim();
  if (!sql || useConsole.getState().running) return;
  const { opened } = session.snapshot();
  useConsole.setState({ running: true });
  const { id, rows, truncated, error } = await session.sql(sql);
  // One SELECT can be read again, and so sorted and paged to any length.
  const isSelect =
    rows !== undefined &&
    (await session.query(`select * from ${subquery(sql)} limit 0`).then(
      () => true,
      () => false,
    ));
  if (opened !== session.snapshot().opened) return;
  const source = rows && { sql: isSelect ? sql : undefined, result: isSelect && truncated ? undefined : rows };
  const badge = rows && truncated && !isSelect ? `first ${count(rows.rows.length, "row")}` : undefined;
  useConsole.setState({ running: false, answer: { id, source, badge, error } });
}

export default function ConsolePanel() {
  const running = useConsole((state) => state.running);
  const answer = useConsole((state) => state.answer);
  const parent = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(null);

  useLayoutEffect(() => {
    if (!parent.current) return;
    const created = new EditorView({
      parent: parent.current,
      doc: session.snapshot().consoleText,
      extensions: [
        keymap.of([{ key: "Mod-Enter", run: (editor) => Boolean(run(editor)) }]),
        editing,
        viewing("SQL"),
        plainSql,
        EditorView.lineWrapping,
        placeholder("select * from …"),
        EditorView.updateListener.of(({ docChanged, state }) => {
          if (docChanged) session.setConsoleText(state.doc.toString());
        }),
      ],
    });
    view.current = created;
    // An earlier text can be restored from the history.
    const stop = watchSession(
      (state) => state.consoleText,
      () => {
        const shown = created.state.doc.toString();
        const { consoleText } = session.snapshot();
        if (shown !== consoleText) created.dispatch({ changes: changeBetween(shown, consoleText) });
      },
    );
    return () => {
      stop();
      created.destroy();
    };
  }, []);

  const isDone = answer?.source?.result?.rows.length === 0 && answer.source.sql === undefined;
  return (
    <>
      <div className="console">
        <div ref={parent} className="code" />
        <Button size="small" icon={Play} isPending={running} onPress={() => view.current && run(view.current)}>
          {running ? "Running…" : "Run SQL"}
          <span className="key-hint" aria-hidden>
            {MOD} Enter
          </span>
        </Button>
      </div>
      {answer?.source && !isDone ? (
        <RowsView key={answer.id} title="Result" badge={answer.badge} source={answer.source} />
      ) : (
        <div className="scroll rows-message">
          {answer?.error ? (
            <ErrorNote error={answer.error} mono />
          ) : (
            <p className="muted" role="status">
              {answer ? "Done." : "Query or change the warehouse in DuckDB's SQL. Each run is kept as a step."}
            </p>
          )}
        </div>
      )}
    </>
  );
}
