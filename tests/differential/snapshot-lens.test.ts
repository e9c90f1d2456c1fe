// The snapshot lens against the tables: what it foretells is what the run then does.
import { openWorkspace } from "dabble";
import { expect, onTestFinished, test } from "vitest";
import { arrive } from "./history.js";
import { isLive } from "./oracles/snapshots.js";
import { randomFrom } from "./random.js";
import { snapshotScenario } from "./snapshots.js";

const SEEDS = Array.from({ length: 10 }, (_, seed) => seed);

test.for(SEEDS)("a dry run's fates and row counts are those of the run, seed %i", async (seed) => {
  const { files, facts } = snapshotScenario(randomFrom(seed));
  const workspace = await openWorkspace({ files, now: "2024-07-10 12:00:00", offline: true });
  const watched = facts.snapshots.map((snapshot) => ({
    ...snapshot,
    lens: workspace.snapshotLens(snapshot.name),
    before: [],
    foretold: [],
  }));
  onTestFinished(() => Promise.all(watched.map(({ lens }) => lens.close())).then(() => workspace.close()));

  for (const round of facts.history) {
    for (const step of arrive(round)) await workspace.apply(step);
    for (const { lens, foretold } of watched) {
      foretold.push({ fates: await lens.fates("next"), steps: await lens.steps("next") });
    }
    expect((await workspace.dbt("snapshot")).ok).toBe(true);
    const source = records(await workspace.sql("from raw.items"));
    for (const snapshot of watched) {
      const { name, config, before, foretold } = snapshot;
      const after = records(await workspace.sql(`from ${name}`));
      const { fates, steps } = foretold.at(-1);
      const said = fates.groups.flatMap(({ fate, keys }) => keys.map(({ key }) => [key, fate]));
      expect(said.sort()).toEqual(fatesSeen(config, source, before, after).sort());

      const inserted = after.length - before.length;
      expect(steps.at(-1).touched.count).toBe(inserted);
      if (before.length > 0) expect(steps.at(-2).touched.count).toBe(countEnded(after) - countEnded(before));
      snapshot.before = after;
    }
  }

  // Afterwards a replay tells the same of each run, and under another snapshot's rules gives that one's history.
  const [{ lens, foretold }, other] = [watched[seed % 3], watched[(seed + 1) % 3]];
  const told = [];
  for (const { step } of await lens.runs()) told.push(await lens.fates(step));
  expect(told).toEqual(foretold.map(({ fates }) => fates));
  const wanted = await other.lens.history();
  expect(spans((await lens.compare(wanted.rules)).other)).toEqual(spans(wanted));
});

/** Each key's fate, from nothing but the rows. */
function fatesSeen({ unique_key }, source, before, after) {
  const keyOf = ({ id, region }) =>
    unique_key === "id" ? id : Array.isArray(unique_key) ? `${id}, ${region}` : `${region}-${id}`;
  const keys = new Set([...source, ...before.filter((row) => !hasEnded(row))].map(keyOf));
  return [...keys].map((key) => {
    const [[row], was, is] = [source, before, after].map((rows) => rows.filter((row) => keyOf(row) === key));
    const live = was.find(isLive);
    if (!row) return [key, !live ? "unchanged" : is.some(isLive) ? "lingering" : "deleted"];
    if (is.length > was.length) return [key, live ? "changed" : was.length > 0 ? "returned" : "new"];
    const differs = (column) => (live[column] ?? null) !== row[column];
    const isDated = live.dbt_valid_from === live.updated_at;
    return [
      key,
      Object.keys(row).some((column) => differs(column) && !(isDated && column === "updated_at"))
        ? "missed"
        : "unchanged",
    ];
  });
}

const hasEnded = (row) => !isLive({ ...row, dbt_is_deleted: "False" });
const countEnded = (rows) => rows.filter(hasEnded).length;

const spans = ({ lanes }) =>
  lanes
    .flatMap(({ versions }) =>
      versions.map(({ from, to, recordsDelete, values }) => JSON.stringify([values, from, to, recordsDelete])),
    )
    .sort();

const records = ({ columns, rows }) =>
  rows.map((row) => Object.fromEntries(columns.map(({ name }, index) => [name, row[index]])));
