import type { TimeRange } from "dabble/page";
import { type CSSProperties, type KeyboardEvent, type PointerEvent, type ReactNode, useRef } from "react";
import { positionOf, rangeText, shortInstant } from "./time";

type Part = "start" | "end" | "whole";
type Bins = readonly [from: number, until: number];

interface Props {
  edges: readonly string[];
  window: TimeRange;
  onChange: (window: TimeRange) => void;
  onHold: (isHeld: boolean) => void;
  /** The histograms that it lies over. */
  children: ReactNode;
}

const LABELS: Record<Part, string> = { start: "Window start", whole: "Window", end: "Window end" };
const STEPS: Record<string, number> = {
  ArrowLeft: -1,
  ArrowDown: -1,
  ArrowRight: 1,
  ArrowUp: 1,
  PageDown: -7,
  PageUp: 7,
  Home: -Infinity,
  End: Infinity,
};

const clamp = (value: number, low: number, high: number): number => Math.max(low, Math.min(high, value));

/** The window over the histograms. It moves from bin to bin, by pointer or keyboard. */
export function Brush({ edges, window, onChange, onHold, children }: Props) {
  const count = edges.length - 1;
  const start = positionOf(window.start, edges);
  const end = positionOf(window.end, edges);
  const first = clamp(Math.round(start), 0, count - 1);
  const bins: Bins = [first, clamp(Math.round(end), first + 1, count)];
  const drag = useRef<{ part: Part | undefined; origin: number; bins: Bins }>(undefined);

  function choose([from, until]: Bins) {
    const start = edges[from];
    const end = edges[until];
    if (start && end && (start !== window.start || end !== window.end)) onChange({ start, end });
  }

  function moved(part: Part, [from, until]: Bins, by: number): Bins {
    if (part === "start") return [clamp(from + by, 0, until - 1), until];
    if (part === "end") return [from, clamp(until + by, from + 1, count)];
    const shift = clamp(by, -from, count - until);
    return [from + shift, until + shift];
  }

  function pointerAt({ clientX, currentTarget }: PointerEvent): number {
    const { left, width } = currentTarget.getBoundingClientRect();
    return clamp(((clientX - left) / width) * count, 0, count - 0.001);
  }

  function grab(event: PointerEvent<HTMLDivElement>) {
    if (event.button !== 0) return;
    const grabbed = event.target instanceof HTMLElement ? event.target.dataset.part : undefined;
    const part = (["start", "whole", "end"] as const).find((part) => part === grabbed);
    drag.current = { part, origin: pointerAt(event), bins };
    event.currentTarget.setPointerCapture(event.pointerId);
    onHold(true);
  }

  function follow(event: PointerEvent) {
    if (!drag.current) return;
    const { part, origin, bins } = drag.current;
    const at = pointerAt(event);
    // Dragging outside the window draws a new one.
    if (!part) choose([Math.floor(Math.min(origin, at)), Math.floor(Math.max(origin, at)) + 1]);
    else choose(moved(part, bins, Math.round(at - origin)));
  }

  function slider(part: Part) {
    const onKeyDown = (event: KeyboardEvent) => {
      const step = STEPS[event.key];
      if (step === undefined) return;
      event.preventDefault();
      choose(moved(part, bins, step));
    };
    return (
      <div
        data-part={part}
        role="slider"
        tabIndex={0}
        aria-label={LABELS[part]}
        aria-valuemin={0}
        aria-valuemax={count}
        aria-valuenow={bins[part === "end" ? 1 : 0]}
        aria-valuetext={part === "whole" ? rangeText(window) : shortInstant(window[part])}
        onKeyDown={onKeyDown}
      />
    );
  }

  const percent = (position: number) => `${(100 * position) / count}%`;
  const ticks = count > 7 ? [0, Math.round(count / 2), count] : [0, count];
  return (
    <div className="brush-frame">
      <div
        className="brush"
        style={{ "--from": percent(start), "--until": percent(Math.max(start, end)) } as CSSProperties}
        onPointerDown={grab}
        onPointerMove={follow}
        onLostPointerCapture={() => {
          drag.current = undefined;
          onHold(false);
        }}
      >
        {children}
        <div className="brush-window">
          {slider("start")}
          {slider("whole")}
          {slider("end")}
        </div>
      </div>
      <div className="brush-ticks muted" aria-hidden>
        {ticks.map((tick) => (
          <span key={tick} style={{ left: percent(tick), translate: `-${percent(tick)}` }}>
            {shortInstant(edges[tick] ?? "")}
          </span>
        ))}
      </div>
    </div>
  );
}
