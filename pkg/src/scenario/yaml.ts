import { parse, stringify } from "yaml";
import { messageOf } from "../errors.js";
import { fromDocument, toDocument } from "./document.js";
import type { Scenario } from "./types.js";

export function parseScenario(text: string): Scenario {
  let document: unknown;
  try {
    document = parse(text, { logLevel: "error" });
  } catch (error) {
    throw new Error(`This is not a valid scenario. ${messageOf(error)}`);
  }
  return fromDocument(document);
}

/** As it is, secrets included. */
export function formatScenario(scenario: Scenario): string {
  // Quoting what YAML 1.1 would misread, such as times and `no`, lets Python read the file too.
  const options = { lineWidth: 0, blockQuote: "literal", aliasDuplicateObjects: false, compat: "yaml-1.1" } as const;
  return stringify(toDocument(scenario), options);
}
