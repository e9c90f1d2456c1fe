import type { RunEvent } from "../boundary.js";

export const FRAME_MS = 16;
const MESSAGES_A_FRAME = 8;

/**
 * A busy worker runs no timers, so an event that is held back waits for the next, and what follows may never end. Only
 * a flood of lines, as from `ls`, is therefore sent in batches.
 */
export class EventBatches {
  readonly #post: (events: RunEvent[]) => void;
  #held: RunEvent[] = [];
  #frame = { end: 0, messages: 0 };

  constructor(post: (events: RunEvent[]) => void) {
    this.#post = post;
  }

  readonly add = (event: RunEvent): void => {
    this.#held.push(event);
    const now = performance.now();
    if (now > this.#frame.end) this.#frame = { end: now + FRAME_MS, messages: 0 };
    if (event.type !== "line" || this.#frame.messages++ < MESSAGES_A_FRAME) this.send();
  };

  send(): void {
    if (this.#held.length > 0) this.#post(this.#held);
    this.#held = [];
  }
}
