import { type RefObject, useEffect, useRef } from "react";

/** Scrolls an element into view whenever `content` changes to a truthy value. */
export function useScrollTo<Element extends HTMLElement>(content: unknown): RefObject<Element | null> {
  const element = useRef<Element>(null);
  useEffect(() => {
    const pane = element.current?.closest(".scroll");
    if (!content || !pane || !element.current) return;
    // Not scrollIntoView, which would also scroll the page that embeds this one.
    const inner = element.current.getBoundingClientRect();
    const outer = pane.getBoundingClientRect();
    pane.scrollTop += Math.max(0, Math.min(inner.bottom + 16 - outer.bottom, inner.top - 16 - outer.top));
  }, [content]);
  return element;
}
