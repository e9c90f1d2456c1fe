import { wrap } from "comlink";
import type { NodeSummary } from "dabble/page";
import { useEffect, useMemo } from "react";
import { coalesced, workspaceStore } from "../state/store";
import { errorText } from "../ui/format";
import { labelOf } from "./graph";
import type { Draw, Drawing, Shape } from "./layout.worker";

const draw = wrap<Draw>(new Worker(new URL("./layout.worker.ts", import.meta.url), { type: "module" }));

const useLayouts = workspaceStore<{ wanted?: string; drawn?: string; drawing?: Drawing; error?: string }>(() => ({}));

const redraw = coalesced(async () => {
  const { wanted, drawn } = useLayouts.getState();
  if (wanted === undefined || wanted === drawn) return;
  const answer = await draw(JSON.parse(wanted)).then(
    (drawing) => ({ drawing, error: undefined }),
    (error) => ({ drawing: undefined, error: errorText(error) }),
  );
  if (useLayouts.getState().wanted === wanted) useLayouts.setState({ ...answer, drawn: wanted });
});

const ruler = new OffscreenCanvas(0, 0).getContext("2d");
const characterWidths = new Map<string, number>();

function characterWidth(character: string): number {
  let width = characterWidths.get(character);
  if (width === undefined && ruler) {
    // The same font as .dag-node in dag.css.
    ruler.font = "500 13px Inter, system-ui, sans-serif";
    width = ruler.measureText(character).width;
    characterWidths.set(character, width);
  }
  return width ?? 0;
}

/** Room for the icon and label. Summing characters is far quicker than measuring 2,000 labels. */
function widthOf(node: NodeSummary): number {
  const text = [...labelOf(node)].reduce((sum, character) => sum + characterWidth(character), 0);
  return 2 * Math.ceil((Math.min(300, text) + 42) / 2);
}

/** Lays nodes out off the page's thread, and only when their names or links have changed. */
export function useDrawing(nodes: NodeSummary[]): { drawing?: Drawing; pending: boolean; error?: string } {
  const wanted = useMemo(() => {
    const ids = new Set(nodes.map((node) => node.uniqueId));
    const shapes = nodes.map(
      (node): Shape => ({
        id: node.uniqueId,
        width: widthOf(node),
        height: 34,
        parents: node.parents.filter((parent) => ids.has(parent) && parent !== node.uniqueId),
      }),
    );
    return JSON.stringify(shapes);
  }, [nodes]);

  useEffect(() => {
    useLayouts.setState({ wanted });
    redraw();
  }, [wanted]);

  const { drawing, drawn, error } = useLayouts();
  return { drawing, error, pending: drawn !== wanted };
}
