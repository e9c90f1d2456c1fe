// In a larger repository, the .gitignore files above a project apply to it too. They are not files of the project, so
// the scenario keeps them in `meta` until it is shared.
import type { Scenario } from "../scenario/types.js";

/** The path from the file's folder down to the project, with its closing slash, and the file's text. */
export type OuterGitignore = [path: string, text: string];

/** `found` are given nearest first. */
export function withOuterGitignores(scenario: Scenario, found: OuterGitignore[]): Scenario {
  const all = [...outerGitignoresOf(scenario), ...found];
  return all.length === 0 ? scenario : { ...scenario, meta: { ...scenario.meta, outerGitignores: all } };
}

export function outerGitignoresOf({ meta }: Scenario): OuterGitignore[] {
  const isOne = (entry: unknown): entry is OuterGitignore =>
    Array.isArray(entry) && entry.length === 2 && entry.every((part) => typeof part === "string");
  return Array.isArray(meta?.outerGitignores) ? meta.outerGitignores.filter(isOne) : [];
}

export function withoutOuterGitignores(scenario: Scenario): Scenario {
  const { outerGitignores, ...meta } = scenario.meta ?? {};
  return outerGitignores ? { ...scenario, meta: Object.keys(meta).length > 0 ? meta : undefined } : scenario;
}
