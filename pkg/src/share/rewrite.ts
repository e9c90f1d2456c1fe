// Changes to a scenario that is about to leave. Core decides, a file at a time, so it must have been started.
import * as core from "../../wasm/dabble_core.js";
import type { Unneeded } from "../boundary.js";
import { applyChanges, withoutResult } from "../scenario/state.js";
import type { Changes, Files, Scenario, Step } from "../scenario/types.js";
import { MASK, scrubDeep } from "./scrub.js";

export interface Redacted {
  scenario: Scenario;
  /** What was left out, in words that are safe to show. */
  removed: string[];
  /** The values themselves, to strike out of logs. Never to be shown. */
  secrets: string[];
}

/** A shorter value is masked in its variable only: striking out every "1" or "eu" would wreck the project. */
const SHORTEST_SECRET = 4;

export function redactScenario(original: Scenario): Redacted {
  const removed = new Set<string>();
  const secrets = new Set<string>();
  const profileVariables = new Set<string>();
  const withoutFiles = mapFiles(original, (path, content) => {
    const redaction = core.mayHoldSecrets(path) ? core.redactFile(path, asText(content)) : undefined;
    if (!redaction) return content;
    removed.add(`${path}: ${redaction.removed.join(", ")}`);
    for (const value of redaction.values) secrets.add(value);
    for (const name of redaction.variables) profileVariables.add(name);
    return redaction.text;
  });

  const mask = <T extends string | null>(env: Record<string, T>): Record<string, T | string> => {
    const masked = Object.entries(env).map(([name, value]) => {
      const secret = core.isSecretVariable(name);
      if (!value || value === MASK || !(secret || profileVariables.has(name))) return [name, value];
      if (!secret && isReadElsewhere(name, withoutFiles)) return [name, value];
      removed.add(`The value of ${name}`);
      if (secret && value.length >= SHORTEST_SECRET) secrets.add(value);
      return [name, MASK];
    });
    return Object.fromEntries(masked);
  };
  const env = withoutFiles.env && mask(withoutFiles.env);
  const steps = withoutFiles.steps.map((step) => ("env" in step ? { ...step, env: mask(step.env) } : step));

  // Longest first, in case one holds another.
  const values = [...secrets].sort((a, b) => b.length - a.length);
  const { now, clockType, ...rest } = { ...withoutFiles, env, steps };
  const scrubbed = scrubDeep(rest, values);
  // A secret such as 2024 must not take the clock with it.
  scrubbed.steps = scrubbed.steps.map((step, index) => ({ ...step, ...clocksOf(steps[index]) }));
  return { scenario: { ...scrubbed, now, clockType }, removed: [...removed], secrets: values };
}

/** The files with the credentials gone from each profile that has any, and from code that repeats them. */
export function withoutCredentials(files: Files): { files: Files; changed: string[] } {
  const redactions = Object.entries(files).flatMap(([path, content]) => {
    const redaction = /profiles[^/]*\.ya?ml$/.test(path) ? core.redactFile(path, asText(content)) : undefined;
    const holdsAny = redaction && (redaction.values.length > 0 || redaction.removed.some(core.isSecretVariable));
    return holdsAny && redaction.text !== undefined ? [{ ...redaction, path, text: redaction.text }] : [];
  });
  const cleaned: Files = { ...files, ...Object.fromEntries(redactions.map(({ path, text }) => [path, text])) };
  const values = redactions.flatMap(({ values }) => values);
  for (const [path, content] of Object.entries(cleaned)) {
    // In data, the same characters are more likely a coincidence.
    if (!/\.[ct]sv$/i.test(path)) cleaned[path] = scrubDeep(content, values);
  }
  return { files: cleaned, changed: Object.keys(files).filter((path) => cleaned[path] !== files[path]) };
}

/** The commands stay, and now do less, so what was recorded of their results goes. */
export function trimScenario(scenario: Scenario, { paths, entries }: Unneeded): Scenario {
  const dropped = new Set(paths);
  const trimmed = mapFiles(scenario, (path, content) => {
    if (dropped.has(path)) return undefined;
    return typeof content === "string" && /\.ya?ml$/.test(path)
      ? (core.trimProperties(content, entries) ?? content)
      : content;
  });
  return { ...trimmed, steps: trimmed.steps.map(withoutResult), digest: undefined };
}

/** Changes every version of every file. Undefined drops it. */
function mapFiles(
  scenario: Scenario,
  change: (path: string, content: Files[string]) => Files[string] | undefined,
): Scenario {
  // In a step, a dropped file is a deleted one, so that its earlier version does not live on.
  const mapChanges = (changes: Changes): Changes =>
    Object.fromEntries(
      Object.entries(changes).map(([path, content]) => [
        path,
        content === null ? null : (change(path, content) ?? null),
      ]),
    );
  const steps = scenario.steps.map((step) => {
    if ("dbt" in step && step.wrote) return { ...step, wrote: mapChanges(step.wrote) };
    return "write" in step ? { ...step, write: mapChanges(step.write) } : step;
  });
  return { ...scenario, files: applyChanges({}, mapChanges(scenario.files)), steps };
}

/** A variable such as REGION may be read by a profile's host and by a model alike. */
function isReadElsewhere(name: string, scenario: Scenario): boolean {
  const versions = [scenario.files, ...scenario.steps.flatMap((step) => ("write" in step ? [step.write] : []))];
  return versions.flatMap(Object.values).some((content) => typeof content === "string" && content.includes(name));
}

function clocksOf(step: Step | undefined): object {
  return { ...(step?.at && { at: step.at }), ...(step && "clock" in step && { clock: step.clock }) };
}

export const asText = (content: Files[string]): string =>
  typeof content === "string" ? content : new TextDecoder().decode(content);
