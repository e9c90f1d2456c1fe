import { Graph, layout } from "@dagrejs/dagre";
import { expose } from "comlink";

export interface Shape {
  id: string;
  width: number;
  height: number;
  parents: string[];
}

export interface Box {
  id: string;
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface Drawing {
  width: number;
  height: number;
  boxes: Box[];
  edges: { from: string; to: string; path: string }[];
}

/** Past this many nodes dagre's best effort takes many seconds, so it settles for more crossings. */
const LARGE = 300;

function draw(shapes: Shape[]): Drawing {
  const large = shapes.length > LARGE;
  const graph = new Graph();
  graph.setGraph({
    rankdir: "LR",
    nodesep: 14,
    edgesep: 8,
    // More edges need more room to be told apart.
    ranksep: Math.min(140, Math.max(30, shapes.length)),
    ranker: large ? "tight-tree" : "network-simplex",
  });
  for (const { id, width, height } of shapes) graph.setNode(id, { width, height });
  for (const { id, parents } of shapes) for (const parent of parents) graph.setEdge(parent, id, {});
  layout(graph, { disableOptimalOrderHeuristic: large });

  // Every node of a column takes the width of its widest, so that edges bend only in the gaps.
  const widths = new Map<number, number>();
  for (const { id, width } of shapes) {
    const { x } = graph.node(id);
    widths.set(x, Math.max(width, widths.get(x) ?? 0));
  }
  const half = (x: number) => (widths.get(x) ?? 0) / 2;

  const boxes = shapes.map(({ id, height }) => {
    const { x, y } = graph.node(id);
    return { id, x: x - half(x), y: y - height / 2, width: 2 * half(x), height };
  });
  const edges = graph.edges().map((edge) => {
    const from = graph.node(edge.v);
    const to = graph.node(edge.w);
    const crossings: { x: number; y: number }[] = graph.edge(edge).points.slice(1, -1);
    let x = from.x + half(from.x);
    let y = from.y;
    let path = `M${x} ${y}`;
    for (const point of [...crossings.filter((crossing) => widths.has(crossing.x)), to]) {
      const left = point.x - half(point.x);
      path += `C${(x + left) / 2} ${y} ${(x + left) / 2} ${point.y} ${left} ${point.y}`;
      x = point.x + half(point.x);
      y = point.y;
      if (point !== to) path += `H${x}`;
    }
    return { from: edge.v, to: edge.w, path };
  });
  const { width = 0, height = 0 } = graph.graph();
  return { width, height, boxes, edges };
}

export type Draw = typeof draw;
expose(draw);
