// Random --sample windows over chains of models whose event times differ in type.
import { configCall, DAY, HOUR, instant, projectFile, rawTable, sourcesFile } from "./project.js";

const NOWS = ["2024-07-10T12:00:00Z", "2024-03-31T00:00:00Z", "2024-02-29T23:30:15Z", "2025-01-01T06:00:00Z"];
const TYPES = ["timestamp", "timestamp", "date", "varchar", "timestamptz"];
const LONGEST = { hour: 60, day: 10, month: 3, year: 1 };

export function samplingScenario(random) {
  const now = Date.parse(random.pick(NOWS));
  const windows = random.several(1, 2, () => randomWindow(random, now));
  const edges = windows.flatMap(({ start, end }) => [start, end]);
  const sources = random.several(2, 3, (index) => randomSource(random, `s${index}`, edges));
  const models = [];
  for (let index = 0, count = random.between(4, 7); index < count; index++) {
    models.push({
      name: `m${index}`,
      parent: random.pick([...sources, ...models]).name,
      rendered: random.chance(0.25),
      timed: random.chance(0.6),
      materialized: random.pick(["table", "table", "view", "ephemeral"]),
    });
  }
  const built = models.filter((model) => model.materialized !== "ephemeral");
  const tables = sources.map(({ name, type, rows }) => rawTable(name, { id: "int", happened_at: type }, rows));
  return {
    about: "Random sample windows over event times of mixed types.",
    now: instant(now),
    files: filesOf(sources, models),
    steps: [
      { sql: tables.join(";\n") },
      ...windows.flatMap(({ text }) => [
        { dbt: `${random.pick(["run", "build"])} --sample "${text}"` },
        ...built.map(({ name }) => ({ query: `select id from ${name}` })),
      ]),
    ],
    facts: { sources, models, windows },
  };
}

function randomWindow(random, now) {
  if (random.chance(0.35)) {
    const midnight = now - (now % DAY);
    const start = midnight - random.between(1, 9) * DAY + random.pick([0, 0, 6, 18]) * HOUR;
    const end = start + random.pick([-24, 0, 6, 24, 48, 72, 78]) * HOUR;
    const written = (edge) => instant(edge).replace(" 00:00:00", "");
    return { start, end, text: `{'start': '${written(start)}', 'end': '${written(end)}'}` };
  }
  const unit = random.pick(Object.keys(LONGEST));
  const count = random.between(1, LONGEST[unit]);
  const length = { hour: HOUR, day: DAY }[unit];
  const start = length ? now - count * length : monthsBefore(now, unit === "year" ? 12 * count : count);
  return { start, end: now, text: `${count} ${unit}${random.pick(["", "s"])}` };
}

function monthsBefore(now, months) {
  const date = new Date(now);
  const [year, month] = [date.getUTCFullYear(), date.getUTCMonth() - months];
  const lastDay = new Date(Date.UTC(year, month + 1, 0)).getUTCDate();
  return Date.UTC(year, month, Math.min(date.getUTCDate(), lastDay)) + (now % DAY);
}

// Rows crowd around the windows' edges, where a filter goes wrong.
function randomSource(random, name, edges) {
  const type = random.pick(TYPES);
  const rows = random.several(10, 14, (id) => {
    const time = instant(random.pick(edges) + random.pick([0, 0, 1000, HOUR, DAY, 3 * DAY]) * random.pick([-1, 1]));
    return { id, happened_at: random.chance(0.08) ? null : time.slice(0, type === "date" ? 10 : undefined) };
  });
  return { name, type, rows, timed: random.chance(0.75) };
}

function filesOf(sources, models) {
  const eventTime = (timed) => ({ event_time: timed ? "happened_at" : undefined });
  const files = {
    "dbt_project.yml": projectFile(),
    "models/sources.yml": sourcesFile(sources.map(({ name, timed }) => ({ name, config: eventTime(timed) }))),
  };
  for (const { name, parent, rendered, timed, materialized } of models) {
    const relation = sources.some((source) => source.name === parent)
      ? `source('raw', '${parent}')`
      : `ref('${parent}')`;
    const select = `select id, happened_at from {{ ${relation}${rendered ? ".render()" : ""} }}`;
    files[`models/${name}.sql`] = `${configCall({ materialized, ...eventTime(timed) })}\n${select}`;
  }
  return files;
}
