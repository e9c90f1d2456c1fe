import { type RefObject, useEffect, useRef } from "react";

/** Brings an element into view whenever there is other news in it. */
export function useScrollTo<Element extends HTMLElement>(news: unknown): RefObject<Element | null> {
  const element = useRef<Element>(null);
  useEffect(() => {
    const pane = element.current?.closest(".scroll");
    if (!news || !pane || !element.current) return;
    // Not scrollIntoView, which would also scroll the page that embeds this one.
    const [inner, outer] = [element.current.getBoundingClientRect(), pane.getBoundingClientRect()];
    pane.scrollTop += Math.max(0, Math.min(inner.bottom + 16 - outer.bottom, inner.top - 16 - outer.top));
  }, [news]);
  return element;
}
