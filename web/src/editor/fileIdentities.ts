import type { Session, SessionState } from "dabble/page";

/**
 * Tells whether a path still holds the file that the user was editing, so that the editor can keep its undo history. It
 * does not after the file is deleted or moved, or after a move through the history has changed its text.
 */
export class FileIdentities {
  readonly #session: Session;
  readonly #identities = new Map<string, symbol>();
  #seen: SessionState;

  constructor(session: Session) {
    this.#session = session;
    this.#seen = session.snapshot();
    session.subscribe(() => this.#catchUp());
  }

  /** The same value for as long as it is the same file. */
  of(path: string): symbol {
    // Another listener may ask before this one has been told.
    this.#catchUp();
    const identity = this.#identities.get(path) ?? Symbol(path);
    this.#identities.set(path, identity);
    return identity;
  }

  #catchUp(): void {
    const seen = this.#seen;
    const { opened, jumps, files } = this.#session.snapshot();
    this.#seen = this.#session.snapshot();
    if (opened !== seen.opened) this.#identities.clear();
    if (files === seen.files) return;
    for (const path of this.#identities.keys()) {
      const hasJumped = jumps !== seen.jumps && files[path] !== seen.files[path];
      if (hasJumped || typeof files[path] !== "string") this.#identities.delete(path);
    }
  }
}
