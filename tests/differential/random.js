import { createHash } from "node:crypto";

/** A repeatable source of choices: the same seed gives the same scenario on every machine. */
export function randomFrom(seed) {
  let draws = 0;
  const fraction = () => createHash("sha256").update(`${seed}/${draws++}`).digest().readUInt32BE() / 2 ** 32;
  const between = (low, high) => low + Math.floor(fraction() * (high - low + 1));
  const chance = (probability) => fraction() < probability;
  return {
    between,
    chance,
    pick: (items) => items[between(0, items.length - 1)],
    some: (items, probability) => items.filter(() => chance(probability)),
    several: (low, high, make) => Array.from({ length: between(low, high) }, (_, index) => make(index)),
  };
}
