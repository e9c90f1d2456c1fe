import { ConnectionEffect, connectionEffect } from "../../wasm/dabble_core.js";

/**
 * Tracks whether a connection's SQL has left any state on it. If not, the connection can be reused: dbt asks for a new
 * one for each node, and that costs as much as building a small model. When in doubt, it reports state, which only
 * costs time.
 */
export class ConnectionState {
  #hasState = false;
  #inTransaction = false;

  get asNew(): boolean {
    return !this.#hasState && !this.#inTransaction;
  }

  succeeded(sql: string): void {
    if (this.#hasState) return;
    const effect = connectionEffect(sql);
    if (effect === ConnectionEffect.LeavesState) this.#hasState = true;
    else if (effect !== ConnectionEffect.None) this.#inTransaction = effect === ConnectionEffect.BeginsTransaction;
  }

  failed(): void {
    this.#hasState = true;
  }
}
