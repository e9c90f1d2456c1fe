// Text that was typed, and that no step holds any more. The list only grows, and is no part of a scenario.
import type { EarlierText, TextSource } from "../scenario/types.js";

type Difference = Pick<EarlierText, "head" | "middle" | "tail">;

const keyOf = ({ kind, path }: TextSource): string => `${kind} ${path ?? ""}`;

/** Adds to the list of earlier texts. It remembers the last text of each source, which the next is stored against. */
export class EarlierTextRecorder {
  #texts: EarlierText[];
  #latest: Map<string, string> | undefined;

  constructor(texts: EarlierText[]) {
    this.#texts = texts;
  }

  /** Call whenever `after` takes the place of `before`. Gives the list, which is the same one if nothing was at risk. */
  replace(source: TextSource, before: string, after: string): EarlierText[] {
    if (isPartOf(before, after)) return this.#texts;
    this.#latest ??= latestTexts(this.#texts);
    const latest = this.#latest.get(keyOf(source)) ?? "";
    // So a run of Backspace keeps one text, and not one for each letter.
    if (isPartOf(before, latest)) return this.#texts;
    this.#latest.set(keyOf(source), before);
    // Cloned, since a slice of a string keeps the whole string in memory.
    const stored = structuredClone(difference(latest, before));
    this.#texts = [...this.#texts, { ...source, replaced: Date.now(), ...stored }];
    return this.#texts;
  }
}

/** Each earlier text in full, oldest first. One at a time, since together they can be far larger than the list. */
export function* readEarlierTexts(texts: EarlierText[]): Generator<[EarlierText, string]> {
  const latest = new Map<string, string>();
  for (const earlier of texts) {
    const { head, middle, tail } = earlier;
    const before = latest.get(keyOf(earlier)) ?? "";
    const text = before.slice(0, head) + middle + before.slice(Math.max(head, before.length - tail));
    latest.set(keyOf(earlier), text);
    yield [earlier, text];
  }
}

function latestTexts(texts: EarlierText[]): Map<string, string> {
  const latest = new Map<string, string>();
  for (const [earlier, text] of readEarlierTexts(texts)) latest.set(keyOf(earlier), text);
  return latest;
}

/** Whether one insertion turns `part` into `whole`. */
function isPartOf(part: string, whole: string): boolean {
  const { head, tail } = difference(part, whole);
  return head + tail === part.length;
}

/** `after`, as how much it shares with `before` at each end, and the text between. */
export function difference(before: string, after: string): Difference {
  const shorter = Math.min(before.length, after.length);
  let head = 0;
  while (head < shorter && before.charCodeAt(head) === after.charCodeAt(head)) head += 1;
  let tail = 0;
  const fromEnd = (text: string) => text.charCodeAt(text.length - 1 - tail);
  while (tail < shorter - head && fromEnd(before) === fromEnd(after)) tail += 1;
  return { head, middle: after.slice(head, after.length - tail), tail };
}
