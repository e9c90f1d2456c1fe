import type { Fate, NodeFate, NodeSummary } from "dabble/page";
import { useMemo } from "react";
import { DagCanvas } from "../../dag/DagCanvas";
import { type Graph, OVERVIEW_LIMIT } from "../../dag/graph";
import { useDrawing } from "../../dag/useDrawing";
import { useSelection } from "./state";

type SelectionStatuses = ReadonlyMap<string, NodeFate>;

/** Laying out more would take seconds, and hold up the drawing of the next keystroke. */
const MOST_DRAWN = 500;
/** Beyond this many, their neighbours would hide the nodes that matter. */
const MOST_WITH_NEIGHBOURS = 40;

const pick = ({ uniqueId }: NodeSummary) =>
  useSelection.setState(({ picked }) => ({ picked: picked === uniqueId ? undefined : uniqueId }));

/** For a large project, only the selected nodes. If those are too many as well, only the excluded nodes. */
function nodesToDraw(
  graph: Graph,
  selectionStatuses: SelectionStatuses,
): { shown: NodeSummary[]; isTooLarge: boolean } {
  const all = [...graph.nodes.values()];
  if (all.length <= OVERVIEW_LIMIT) return { shown: all, isTooLarge: false };
  const withStatus = (...wanted: Fate[]) =>
    all.filter(({ uniqueId }) => wanted.includes(selectionStatuses.get(uniqueId)?.fate ?? "out"));
  const selected = withStatus("in", "passed");
  const isTooLarge = selected.length > MOST_DRAWN;
  const focus = isTooLarge ? withStatus("excluded") : selected;
  if (focus.length > MOST_DRAWN) return { shown: [], isTooLarge };
  const near = new Set(
    focus.flatMap(({ uniqueId, parents }) => [uniqueId, ...parents, ...(graph.children.get(uniqueId) ?? [])]),
  );
  const neighbourhood = all.filter(({ uniqueId }) => near.has(uniqueId));
  return { shown: neighbourhood.length > MOST_WITH_NEIGHBOURS ? focus : neighbourhood, isTooLarge };
}

export function SelectionDag({ graph, selectionStatuses }: { graph: Graph; selectionStatuses: SelectionStatuses }) {
  const picked = useSelection((state) => state.picked);
  const { shown, isTooLarge } = useMemo(() => nodesToDraw(graph, selectionStatuses), [graph, selectionStatuses]);
  const { drawing } = useDrawing(shown);
  if (drawing && shown.length > 0) {
    return (
      <DagCanvas
        graph={graph}
        drawing={drawing}
        selected={picked}
        onOpen={pick}
        selectionStatuses={selectionStatuses}
      />
    );
  }
  return (
    <div className="dag selection-undrawn muted">
      {isTooLarge && <p>Over {MOST_DRAWN} nodes are selected. Narrow the selection to see it drawn.</p>}
    </div>
  );
}
