import { createLink, decodeLink, exportZip, replay, withoutSecrets } from "dabble";
import { strFromU8, unzipSync } from "fflate";
import { expect } from "vitest";

/** The scenario as a link brings it, and as one text all that a link, a zip and the list of what stays hold. */
export async function send(scenario) {
  const before = structuredClone(scenario);
  const received = decodeLink(await createLink(scenario));
  const { removed, leftOut, differsFromStep } = await withoutSecrets(scenario);
  const zipped = Object.entries(unzipSync(await exportZip(scenario))).map(([path, bytes]) => path + strFromU8(bytes));
  expect(scenario).toEqual(before);
  const sent = [JSON.stringify(received), ...zipped].join("\n");
  return { received, removed, leftOut, differsFromStep, sent, everything: `${sent}\n${removed}` };
}

/** Each step's result and the tables' content, as digests. */
export async function resultsOf(scenario) {
  const { workspace, steps } = await replay(scenario);
  const tables = await workspace.digestTables();
  await workspace.close();
  return { ok: steps.map(({ ok }) => ok), digests: workspace.scenario().steps.map(({ digest }) => digest), tables };
}

/** Sends a scenario whose steps succeed, unless they are marked, and expects the recipient to get the same from it. */
export async function sendAndReplay(scenario) {
  const result = await send(scenario);
  const own = await resultsOf(scenario);
  expect(own.ok).toEqual(scenario.steps.map(({ fails }) => !fails));
  expect(await resultsOf(result.received)).toEqual(own);
  return result;
}

export const table = (sql) => `{{ config(materialized='table') }} ${sql}`;
export const pathsOf = ({ files }) => Object.keys(files).sort();
