import type { NodeSummary } from "dabble/page";
import { Camera } from "lucide-react";
import { useEffect, useMemo, useState } from "react";
import { session, useSession } from "../../playground";
import { useAnswers } from "../../state/analysis";
import { workspaceStore } from "../../state/store";
import { activeFile } from "../../state/tabs";
import { Empty } from "../../ui/Empty";
import { Segmented } from "../../ui/Segmented";
import { CompareView } from "./CompareView";
import { HistoryView } from "./HistoryView";
import { useDebounced } from "./parts";
import { RunsView } from "./RunsView";
import { usePastRuns } from "./runs";
import "../lenses.css";
import "./snapshot.css";

const VIEWS = [
  { value: "history", label: "Versions" },
  { value: "runs", label: "Runs" },
  { value: "compare", label: "Compare" },
] as const;

/** Kept while another tab is shown. `file` is the file that was open when the snapshot was chosen. */
const useChoice = workspaceStore<{ view: (typeof VIEWS)[number]["value"]; uniqueId?: string; file?: string }>(() => ({
  view: "history",
}));

/** Follows the open file to its snapshot, and stays with the last one while other files are open. */
export default function SnapshotLens() {
  const nodes = useAnswers(({ analysis }) => analysis?.nodes);
  const file = useSession(activeFile);
  const opened = useSession((state) => state.opened);
  const choice = useChoice();
  const snapshots = useMemo(() => nodes?.filter(({ kind, enabled }) => kind === "snapshot" && enabled) ?? [], [nodes]);
  const chosen = snapshots.find(({ uniqueId }) => uniqueId === choice.uniqueId);
  const keepsChoice = choice.file === file || chosen?.path === file;
  const node = (keepsChoice && chosen) || (snapshots.find(({ path }) => path === file) ?? chosen ?? snapshots[0]);
  useEffect(() => {
    if (node) useChoice.setState({ uniqueId: node.uniqueId, file });
  }, [node, file]);

  if (!nodes) return null;
  if (!node) {
    return (
      <Empty icon={Camera} title="This project has no snapshot">
        A snapshot keeps each version of a table's rows. Add one in the snapshots folder to see its history here.
      </Empty>
    );
  }
  return <Lens key={`${opened} ${node.uniqueId} ${node.relation}`} node={node} snapshots={snapshots} />;
}

function Lens({ node, snapshots }: { node: NodeSummary; snapshots: NodeSummary[] }) {
  const view = useChoice((choice) => choice.view);
  const [lens] = useState(() => session.snapshotLens(node.uniqueId));
  const [typed, setTyped] = useState("");
  const props = { lens, runs: usePastRuns(node), search: useDebounced(typed, 250) };
  useEffect(() => () => void lens.close(), [lens]);
  return (
    <div className="stack snapshot-lens">
      <div className="toolbar snapshot-toolbar">
        <select
          className="input"
          aria-label="Which snapshot"
          value={node.uniqueId}
          onChange={({ target }) => useChoice.setState({ uniqueId: target.value })}
        >
          {snapshots.map(({ uniqueId, name }) => (
            <option key={uniqueId} value={uniqueId}>
              {name}
            </option>
          ))}
        </select>
        <Segmented label="View" options={VIEWS} value={view} onChange={(view) => useChoice.setState({ view })} />
        <input
          className="input snapshot-search"
          type="search"
          aria-label="Find a key"
          placeholder="Find a key"
          value={typed}
          onChange={({ target }) => setTyped(target.value)}
        />
      </div>
      {view === "history" && <HistoryView {...props} name={node.name} />}
      {view === "runs" && <RunsView {...props} />}
      {view === "compare" && <CompareView {...props} />}
    </div>
  );
}
