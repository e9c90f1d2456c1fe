import type { NodeFate, NodeSummary } from "dabble/page";
import { Check, LoaderCircle, type LucideIcon, Minus, TriangleAlert, X } from "lucide-react";
import { memo } from "react";
import { partialText, SampleBadge, usePartialNode } from "../lenses/sample/SampleBadge";
import { STATUSES, useResults } from "../state/results";
import { KindIcon } from "../ui/icons";
import { labelOf } from "./graph";
import type { Box } from "./layout.worker";

const MARKS = {
  running: { icon: LoaderCircle, tone: "accent", text: "running" },
  ok: { icon: Check, tone: "ok", text: "succeeded" },
  warning: { icon: TriangleAlert, tone: "warning", text: "has a warning" },
  error: { icon: X, tone: "error", text: "failed" },
  testError: { icon: TriangleAlert, tone: "error", text: "has a failing test" },
  none: { icon: Minus, tone: "none", text: "skipped" },
} satisfies Record<string, { icon: LucideIcon; tone: string; text: string }>;

/** A node's last status, or that of its tests where theirs is worse. */
function useMark(id: string, tests: string[] = []) {
  return useResults(({ latest, running }) => {
    if (running === id) return MARKS.running;
    const [own, ...tested] = [id, ...tests].map((key) => {
      const status = latest.get(key)?.status;
      return status && status !== "no-op" ? STATUSES[status].tone : undefined;
    });
    if (own === "error") return MARKS.error;
    if (tested.includes("error")) return MARKS.testError;
    return tested.includes("warning") ? MARKS.warning : own && MARKS[own];
  });
}

interface Props {
  node: NodeSummary;
  box: Box;
  tests: string[] | undefined;
  selected: boolean;
  /** The one node that Tab stops at; arrow keys reach the others. */
  tabStop: boolean;
  onOpen: (node: NodeSummary) => void;
  /** In the selection lens, this takes the place of its last status. */
  selection?: NodeFate;
}

export const DagNode = memo(function DagNode({ node, box, tests, selected, tabStop, onOpen, selection }: Props) {
  const status = useMark(node.uniqueId, tests);
  const mark = selection ? undefined : status;
  const reason = selection?.reason.replaceAll("`", "");
  const partial = usePartialNode(node.relation);
  const label = labelOf(node);
  const facts = [node.kind.replace("_", " "), !node.enabled && "disabled", mark?.text, partial && partialText(partial)]
    .filter(Boolean)
    .join(", ");
  const notBuilt = !node.enabled ? "disabled" : node.kind === "analysis" ? "analysis" : undefined;
  return (
    <button
      type="button"
      className="dag-node"
      style={{ left: box.x, top: box.y, width: box.width, height: box.height }}
      tabIndex={tabStop ? 0 : -1}
      aria-label={`${label}, ${facts}${selection ? `, ${selection.fate}. ${reason}` : ""}`}
      aria-current={selected}
      title={[`${label} (${[facts, node.materialized].filter(Boolean).join(", ")})`, reason ?? node.description]
        .join("\n")
        .trim()}
      data-id={node.uniqueId}
      data-kind={node.kind}
      data-apart={notBuilt}
      data-fate={selection?.fate}
      data-tone={mark?.tone}
      onClick={() => onOpen(node)}
    >
      <KindIcon kind={node.kind} />
      <span className="truncate">{label}</span>
      {partial && <SampleBadge partial={partial} />}
      {mark && (
        <span className="dag-mark">
          <mark.icon className={mark === MARKS.running ? "spin" : undefined} aria-hidden />
        </span>
      )}
    </button>
  );
});
