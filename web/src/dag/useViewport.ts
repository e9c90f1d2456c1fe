import { select } from "d3-selection";
import { type D3ZoomEvent, zoom, zoomIdentity, zoomTransform } from "d3-zoom";
import { useLayoutEffect, useMemo, useRef, useState } from "react";
import type { Box, Drawing } from "./layout.worker";

/** The smallest zoom. It limits how many nodes can be on screen at once. */
const SMALLEST_ZOOM = 0.25;
/** A drawing that fits only smaller than this is shown in part instead, so that its names can be read. */
const SMALLEST_READABLE = 0.6;
const PARTIAL_ZOOM = 0.85;
const MARGIN = 16;
/** The region is rounded to cells of this size, so that most frames of a drag render nothing. */
const CELL = 300;

export interface Region {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

/** Pan and zoom for a drawing, and the part of it that is in or near view. */
export function useViewport() {
  const frame = useRef<HTMLDivElement>(null);
  const sheet = useRef<HTMLDivElement>(null);
  const [cells, setCells] = useState("0 0 0 0");

  const controls = useMemo(() => {
    const behaviour = zoom<HTMLDivElement, unknown>().scaleExtent([SMALLEST_ZOOM, 2]).clickDistance(4);
    const size = () => ({ width: frame.current?.clientWidth ?? 0, height: frame.current?.clientHeight ?? 0 });
    const centreOn = (x: number, y: number, scale: number) => {
      const { width, height } = size();
      const transform = zoomIdentity.translate(width / 2 - x * scale, height / 2 - y * scale).scale(scale);
      if (frame.current) behaviour.transform(select(frame.current), transform);
    };
    behaviour.on("zoom", ({ transform: { x, y, k } }: D3ZoomEvent<HTMLDivElement, unknown>) => {
      sheet.current?.style.setProperty("transform", `translate(${x}px, ${y}px) scale(${k})`);
      const { width, height } = size();
      setCells([-x, -y, width - x, height - y].map((edge) => Math.floor(edge / k / CELL)).join(" "));
    });
    return {
      behaviour,
      zoomBy: (factor: number) => frame.current && behaviour.scaleBy(select(frame.current), factor),
      /** Shows the whole drawing or, if it is too large for that, the part around `anchor`. */
      fit(drawing: Drawing, anchor: Box | undefined, smallest = SMALLEST_READABLE) {
        const { width, height } = size();
        const across = width - 2 * MARGIN;
        const down = height - 2 * MARGIN;
        const whole = Math.min(1.1, across / drawing.width, down / drawing.height);
        const scale = whole < smallest ? PARTIAL_ZOOM : Math.max(SMALLEST_ZOOM, whole);
        const centre = (wanted: number, extent: number, room: number) => {
          const half = Math.min(extent, room / scale) / 2;
          return Math.max(half, Math.min(extent - half, wanted));
        };
        const [x, y] = anchor ? [anchor.x + anchor.width / 2, anchor.y] : [0, 0];
        centreOn(centre(x, drawing.width, across), centre(y, drawing.height, down), scale);
      },
      reveal(box: Box) {
        if (!frame.current) return;
        const transform = zoomTransform(frame.current);
        const [left, top] = transform.apply([box.x, box.y]);
        const [right, bottom] = transform.apply([box.x + box.width, box.y + box.height]);
        const { width, height } = size();
        if (left >= 0 && top >= 0 && right <= width && bottom <= height) return;
        centreOn(box.x + box.width / 2, box.y + box.height / 2, transform.k);
      },
    };
  }, []);

  useLayoutEffect(() => {
    if (!frame.current) return;
    const selection = select(frame.current).call(controls.behaviour).on("dblclick.zoom", null);
    return () => void selection.on(".zoom", null);
  }, [controls]);

  const region = useMemo((): Region => {
    const [left = 0, top = 0, right = 0, bottom = 0] = cells.split(" ").map((cell) => Number(cell) * CELL);
    return { left: left - CELL, top: top - CELL, right: right + 2 * CELL, bottom: bottom + 2 * CELL };
  }, [cells]);

  return { frame, sheet, region, controls };
}
