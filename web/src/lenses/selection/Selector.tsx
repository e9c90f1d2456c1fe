import type { Diagnostic } from "dabble/page";
import { Play, WandSparkles } from "lucide-react";
import { type ReactNode, useId, useMemo } from "react";
import { buildGraph } from "../../dag/graph";
import { session } from "../../playground";
import { runCommand } from "../../run/commands";
import { useAnswers } from "../../state/analysis";
import { Button } from "../../ui/Button";
import { Prose } from "../Prose";
import { useInspection } from "../useInspection";
import { Reasons } from "./Reasons";
import { SelectionDag } from "./SelectionDag";
import { commandLine, useSelection } from "./state";

const COMMANDS = ["build", "run", "test", "seed", "snapshot", "ls"];
const INDIRECT = ["eager", "buildable", "cautious", "empty"];
const MOST_OFFERS = 20;

/** Only the run worker has the artifacts that these methods read. */
const askFor = (line: string) =>
  /\b(?:state|result|source_status|selector):/.test(line)
    ? session.inspect("selectionLens", line)
    : session.ask("selectionLens", line);

export function Selector({ children }: { children: ReactNode }) {
  const state = useSelection();
  const line = commandLine(state);
  const { answer, error, pending } = useInspection(() => askFor(line), [line]);
  const summaries = useAnswers((answers) => answers.analysis?.nodes);
  const graph = useMemo(() => summaries && buildGraph(summaries), [summaries]);
  // If an enabled and a disabled node share an id, the enabled one comes first, and must be the one in the map.
  const selectionStatuses = useMemo(
    () => new Map(answer?.nodes.toReversed().map((node) => [node.uniqueId, node])),
    [answer],
  );
  const [problem] = answer?.diagnostics ?? [];

  return (
    <>
      <div className="selection-bar">
        {children}
        <select
          className="input mono"
          aria-label="Command"
          value={state.command}
          onChange={({ target }) => useSelection.setState({ command: target.value })}
        >
          {COMMANDS.map((command) => (
            <option key={command} value={command}>
              dbt {command}
            </option>
          ))}
        </select>
        <select
          className="input"
          aria-label="Indirect selection"
          value={state.indirect}
          onChange={({ target }) => useSelection.setState({ indirect: target.value })}
        >
          <option value="">Tests: default</option>
          {INDIRECT.map((mode) => (
            <option key={mode} value={mode}>
              Tests: {mode}
            </option>
          ))}
        </select>
        <span className="spacer" />
        <Button size="small" icon={Play} onPress={() => runCommand(line)}>
          Run this
        </Button>
      </div>
      <div className="selection-bar">
        <Flag name="select" placeholder="everything" />
        <Flag name="exclude" placeholder="nothing" />
      </div>
      <div className="selection-body" aria-busy={pending}>
        {graph && <SelectionDag graph={graph} selectionStatuses={selectionStatuses} />}
        {/* Below the DAG, which then keeps still while a word is half typed. */}
        <div className="selection-reasons">
          {(error ?? problem) && <Problem text={error} diagnostic={problem} />}
          {graph && answer && <Reasons nodes={answer.nodes} graph={graph} />}
        </div>
      </div>
    </>
  );
}

function Flag({ name, placeholder }: { name: "select" | "exclude"; placeholder: string }) {
  const value = useSelection((state) => state[name]);
  const listId = useId();
  const { answer: offers } = useInspection(async () => {
    const line = `ls --select ${value}`;
    const { from, items } = await session.ask("completeCommand", line, line.length);
    const kept = value.slice(0, from - (line.length - value.length));
    return items.slice(0, MOST_OFFERS).map(({ label }) => kept + label);
  }, [value]);
  return (
    <label className="input mono selection-flag">
      <span className="muted">--{name}</span>
      <input
        list={listId}
        placeholder={placeholder}
        spellCheck={false}
        autoCapitalize="off"
        autoComplete="off"
        value={value}
        onChange={({ target }) => useSelection.setState({ [name]: target.value })}
      />
      <datalist id={listId}>{offers?.map((offer) => offer !== value && <option key={offer} value={offer} />)}</datalist>
    </label>
  );
}

/** Puts a corrected command's selectors back into the two boxes. */
function adopt(line: string): void {
  const selectorsOf = (flag: string) =>
    line.split(` --${flag} `)[1]?.split(/ --(?:exclude|indirect-selection) /)[0] ?? "";
  useSelection.setState({ select: selectorsOf("select"), exclude: selectorsOf("exclude") });
}

function Problem({ text, diagnostic }: { text?: string; diagnostic?: Diagnostic }) {
  const fix = diagnostic?.fix;
  const corrected = fix?.step && "dbt" in fix.step ? fix.step.dbt : undefined;
  return (
    <div className="callout lens-notice" role="status" data-tone={diagnostic?.severity ?? "error"}>
      <p>
        {text ?? diagnostic?.message}.{" "}
        <span className="muted">
          <Prose text={diagnostic?.hint ?? ""} />
        </span>
      </p>
      {corrected && (
        <Button size="small" icon={WandSparkles} onPress={() => adopt(corrected)}>
          {fix?.title}
        </Button>
      )}
    </div>
  );
}
