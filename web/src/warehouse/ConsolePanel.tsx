import { EditorView, keymap, placeholder } from "@codemirror/view";
import { WAREHOUSES } from "dabble/page";
import { Play } from "lucide-react";
import { useLayoutEffect, useRef } from "react";
import { SwitchOffer } from "../dialect/SwitchOffer";
import { followWarehouse } from "../editor/followWarehouse";
import { plainSql } from "../editor/languages";
import { changeBetween, editing, viewing } from "../editor/setup";
import { session, watchSession } from "../playground";
import { workspaceStore } from "../state/store";
import { useWarehouse, watchWarehouse } from "../state/warehouse";
import { Button } from "../ui/Button";
import { ErrorNote } from "../ui/ErrorNote";
import { count, MOD } from "../ui/format";
import { RowsView } from "./RowsView";
import { queryDuckDb, type Source, subquery } from "./rows";

interface Console {
  running: boolean;
  answer?: { id: number; sql: string; source?: Source; badge?: string; notes?: string[]; error?: string };
}

const useConsole = workspaceStore<Console>(() => ({ running: false }));

watchWarehouse(() => useConsole.setState({ answer: undefined }));

/** DuckDB's SQL for the text, if that is one SELECT. It can then be read again, and so sorted and paged to any length. */
async function asSelect(sql: string): Promise<string | undefined> {
  const { found } = await session.inspect("translate", sql);
  if (found) await queryDuckDb(`select * from ${subquery(found)} limit 0`);
  return found || undefined;
}

/** Runs the selection, or else all of the text, as a recorded step. */
async function run({ state }: EditorView): Promise<void> {
  const { from, to } = state.selection.main;
  const sql = (state.sliceDoc(from, to) || state.doc.toString()).trim();
  if (!sql || useConsole.getState().running) return;
  const { opened } = session.snapshot();
  useConsole.setState({ running: true });
  const { id, rows, notes, truncated, error } = await session.sql(sql);
  const select = rows && (await asSelect(sql).catch(() => undefined));
  if (opened !== session.snapshot().opened) return;
  const source = rows && { sql: select, result: select && truncated ? undefined : rows };
  const badge = rows && truncated && !select ? `first ${count(rows.rows.length, "row")}` : undefined;
  useConsole.setState({ running: false, answer: { id, sql, source, badge, notes, error } });
}

export default function ConsolePanel() {
  const running = useConsole((state) => state.running);
  const answer = useConsole((state) => state.answer);
  const warehouse = WAREHOUSES[useWarehouse() ?? "duckdb"];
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
        followWarehouse(plainSql),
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
      {answer?.notes && (
        <p className="console-notes muted" role="status">
          {answer.notes.join(" ")}
        </p>
      )}
      {answer?.source && !isDone ? (
        <RowsView key={answer.id} title="Result" badge={answer.badge} source={answer.source} />
      ) : (
        <div className="scroll rows-message">
          {answer?.error ? (
            <>
              <ErrorNote error={answer.error} mono />
              <SwitchOffer sql={answer.sql} />
            </>
          ) : (
            <p className="muted" role="status">
              {answer ? "Done." : `Query or change the warehouse in ${warehouse}'s SQL. Each run is kept as a step.`}
            </p>
          )}
        </div>
      )}
    </>
  );
}
