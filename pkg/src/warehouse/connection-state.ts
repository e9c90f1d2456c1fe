import { ConnectionEffect, connectionEffect } from "../../wasm/dabble_core.js";

/**
 * Follows a connection's SQL to tell whether it is still as good as new. A new connection costs as much as building a
 * small model, and dbt asks for one for each node. A false alarm costs only that time.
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
