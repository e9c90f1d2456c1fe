import type { RunEvent } from "../boundary.js";

export const FRAME_MS = 16;
const MESSAGES_A_FRAME = 8;

/**
 * Sends a run's events to the page. A busy worker runs no timers, so an event that is held back is sent only with the
 * next one, which may never come. Events are therefore batched only during a flood of log lines, as from `ls`.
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
