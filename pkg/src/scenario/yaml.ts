import { parse, stringify } from "yaml";
import { messageOf } from "../errors.js";
import { fromBackupDocument, isBackupDocument, toBackupDocument } from "./backup.js";
import { fromDocument, toDocument } from "./document.js";
import type { Backup, Scenario } from "./types.js";

export function parseScenario(text: string): Scenario {
  let document: unknown;
  try {
    document = parse(text, { logLevel: "error" });
  } catch (error) {
    throw new Error(`This is not a valid scenario. ${messageOf(error)}`);
  }
  return isBackupDocument(document) ? fromBackupDocument(document) : fromDocument(document);
}

/** As it is, secrets included. */
export function formatScenario(scenario: Scenario): string {
  return toYaml(toDocument(scenario));
}

/** A scenario file that also holds the rest of its workspace. */
export function formatBackup(scenario: Scenario, backup: Backup): string {
  const warning =
    "# A backup of a whole Dabble workspace, passwords included. To send it to someone, use Share instead.";
  return `${warning}\n${toYaml(toBackupDocument(scenario, backup))}`;
}

function toYaml(document: Record<string, unknown>): string {
  // Quoting what YAML 1.1 would misread, such as times and `no`, lets Python read the file too.
  const options = { lineWidth: 0, blockQuote: "literal", aliasDuplicateObjects: false, compat: "yaml-1.1" } as const;
  return stringify(document, options);
}
