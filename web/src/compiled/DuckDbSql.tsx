import type { CompiledNode, Diagnostic } from "dabble/page";
import { useEffect, useState } from "react";
import { CodeView } from "../editor/CodeView";
import { session, useSession } from "../playground";
import { DiagnosticCard } from "../problems/DiagnosticCard";
import { noAnswer } from "../state/analysis";
import { Waiting } from "../ui/Empty";

/** The run worker is not asked on every keystroke. */
const TYPING_PAUSE = 150;
const UNBUILT =
  "Dabble translates with the types of the tables that the SQL reads, so those must exist. Build them first.";

export interface Translated {
  nodes: CompiledNode[];
  problem?: Diagnostic;
}

async function translate(nodes: CompiledNode[]): Promise<Translated> {
  const translated = [];
  for (const node of nodes) {
    const { found, problem } = await session.inspect("translate", node.sql);
    if (problem) return { nodes: [], problem };
    translated.push({ ...node, sql: found });
  }
  return { nodes: translated };
}

/** The nodes in DuckDB's SQL, for the tables as they are now. With no nodes, nothing is asked. */
export function useTranslated(nodes: CompiledNode[] | undefined): Translated | undefined {
  const revision = useSession((state) => state.warehouseRevision);
  const [translated, setTranslated] = useState<Translated>();
  // A translation depends on the columns of the tables, so it is made again when those change.
  useEffect(() => {
    if (!nodes) return setTranslated(undefined);
    let isWanted = true;
    const timer = setTimeout(async () => {
      const answer = await translate(nodes).catch((error) => ({ nodes: [], problem: noAnswer(error) }));
      if (isWanted) setTranslated(answer);
    }, TYPING_PAUSE);
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [nodes, revision]);
  return translated;
}

export function DuckDbSql({ translated, text }: { translated: Translated | undefined; text: string }) {
  if (!translated) return <Waiting label="Translating" />;
  const { problem } = translated;
  if (!problem) return <CodeView label="DuckDB's SQL" text={text} warehouse="duckdb" />;
  const isUnbuilt = problem.message.includes("does not exist");
  return (
    <div className="compiled-error">
      <DiagnosticCard diagnostic={isUnbuilt ? { ...problem, hint: UNBUILT } : problem} />
    </div>
  );
}
