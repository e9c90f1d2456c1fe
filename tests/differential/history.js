// A source table that changes from day to day: what snapshots and incremental models are run against.
import { DAY, HOUR, instant, rawTable } from "./project.js";

const FIRST_RUN = Date.parse("2024-07-10T12:00:00Z");
const COLUMNS = {
  id: "int",
  region: "varchar",
  price: "int",
  note: "varchar",
  created_at: "timestamp",
  updated_at: "timestamp",
};

/** One entry a run: its clock, the source's rows by then, and whether the source has gained a column. */
export function randomHistory(random) {
  const widensAt = random.pick([1, 2, Infinity, Infinity, Infinity]);
  const known = new Map();
  let now = FIRST_RUN;
  return random.several(3, random.chance(0.3) ? 4 : 3, (round) => {
    if (round > 0) now += random.pick([1, 1, 2]) * DAY;
    const rows = [];
    for (let id = 1; id <= 5 + 2 * round; id++) {
      if (random.chance(0.22)) continue;
      known.set(id, known.has(id) ? edited(random, known.get(id), now) : created(random, id, now));
      rows.push(known.get(id));
    }
    return { now: instant(now), rows, wide: round >= widensAt };
  });
}

export function arrive({ now, rows, wide }) {
  const withStock = rows.map((row) => ({ ...row, stock: row.id * 10 }));
  return [{ clock: now }, { sql: rawTable("items", wide ? { ...COLUMNS, stock: "int" } : COLUMNS, withStock) }];
}

// Some rows arrive days after their own time.
function created(random, id, now) {
  const time = instant(now - random.pick([1, 5, 12, 20, 45, 70]) * HOUR);
  return { id, region: random.pick(["east", "west"]), ...values(random), created_at: time, updated_at: time };
}

// Some edits forget updated_at, and some touch nothing else.
function edited(random, row, now) {
  const { price, note } = values(random);
  const change = random.pick([{}, {}, { price }, { note }, { price, note }]);
  return { ...row, ...change, ...(random.chance(0.6) && { updated_at: instant(now - random.between(1, 9) * HOUR) }) };
}

const values = (random) => ({ price: random.between(1, 4), note: random.pick(["new", "sale", null]) });
