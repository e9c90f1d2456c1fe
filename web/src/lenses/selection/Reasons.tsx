import type { Fate, NodeFate } from "dabble/page";
import { useState } from "react";
import type { Graph } from "../../dag/graph";
import { Button } from "../../ui/Button";
import { count } from "../../ui/format";
import { KindIcon } from "../../ui/icons";
import { Prose } from "../Prose";
import { useSelection } from "./state";

/** In the order in which they are listed. */
const STATUS_BADGES: Record<Fate, { label: string; tone: string }> = {
  excluded: { label: "excluded", tone: "warning" },
  in: { label: "in", tone: "ok" },
  passed: { label: "not run", tone: "accent" },
  out: { label: "out", tone: "none" },
  disabled: { label: "disabled", tone: "none" },
};
const ORDER = Object.keys(STATUS_BADGES);
const PAGE = 100;

export function Reasons({ nodes, graph }: { nodes: NodeFate[]; graph: Graph }) {
  const picked = graph.nodes.get(useSelection((state) => state.picked) ?? "");
  const [limit, setLimit] = useState(PAGE);
  const wanted = picked && new Set([picked.uniqueId, ...(graph.tests.get(picked.uniqueId) ?? [])]);
  const listed = wanted
    ? nodes.filter(({ uniqueId }) => wanted.has(uniqueId))
    : nodes.toSorted((a, b) => ORDER.indexOf(a.fate) - ORDER.indexOf(b.fate));
  const taken = Map.groupBy(
    nodes.filter(({ fate }) => fate === "in"),
    ({ kind }) => kind.replace("_", " "),
  );
  const summary = [...taken].map(([kind, { length }]) => count(length, kind)).join(", ");

  return (
    <>
      <div className="selection-summary">
        <strong role="status">{summary || "Nothing is selected"}</strong>
        {picked ? (
          <button type="button" className="link" onClick={() => useSelection.setState({ picked: undefined })}>
            Show every node
          </button>
        ) : (
          <span className="muted truncate wide-only">Click a node to see it and its tests</span>
        )}
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and may hold nothing else to focus */}
      <ul className="scroll" aria-label="Why each node is in or out" tabIndex={0}>
        {listed.slice(0, limit).map(({ uniqueId, name, kind, fate, reason }, index) => (
          <li key={`${uniqueId} ${index}`} data-tone={STATUS_BADGES[fate].tone}>
            <span className="badge">{STATUS_BADGES[fate].label}</span>
            <span className="selection-name" title={name}>
              <KindIcon kind={kind} />
              <span className="truncate">{name}</span>
            </span>
            <span className="muted">
              <Prose text={reason} />
            </span>
          </li>
        ))}
        {listed.length > limit && (
          <li>
            <Button size="small" onPress={() => setLimit(limit + 5 * PAGE)}>
              Show more of {count(listed.length, "node")}
            </Button>
          </li>
        )}
      </ul>
    </>
  );
}
