// DuckDB casts text to a column's type without a warning, even if that changes the value: 24.99 becomes 25, and
// 25-11-24 becomes a day in the year 25. So each type accepts only the forms that it stores exactly.
import type { Column } from "./rows";

/** Lists, structs, maps and unions. DuckDB checks those itself, as part of the edit: see `rowEdits.ts`. */
export const isNested = ({ type }: Column): boolean => /\]$|^(STRUCT|MAP|UNION)\(/.test(type);

/** Why the column would not hold exactly what was typed, if it would not. */
export function whyInexact(typed: string, column: Column): string | undefined {
  // Without a digit there is nothing to round. DuckDB takes words such as infinity, and refuses the rest.
  if (isNested(column) || !/\d/.test(typed)) return undefined;
  const rule = ruleFor(column.type);
  if (!rule || rule.accepts(typed.trim())) return undefined;
  return `${column.name} cannot hold ${typed} exactly. Its type, ${column.type}, takes ${rule.takes}.`;
}

interface Rule {
  takes: string;
  accepts: (text: string) => boolean;
}

function ruleFor(type: string): Rule | undefined {
  const scale = /^DECIMAL\(\d+, ?(\d+)\)$/.exec(type)?.[1];
  if (scale !== undefined) return fixedPoint(Number(scale));
  if (/^(U?(TINY|SMALL|BIG|HUGE)INT|U?INTEGER|BIGNUM)$/.test(type)) return fixedPoint(0);
  return RULES[type];
}

/** A number as its significant digits and a power of ten, which is the same however the number was written. */
function parseNumber(text: string): { digits: string; exponent: number } | undefined {
  // Leading zeros are refused, as they would be lost: 007 is more likely a code than a number.
  const match = /^[-+]?(0|[1-9]\d*)?(?:\.(\d*))?(?:e([-+]?\d+))?$/i.exec(text);
  if (!match) return undefined;
  const [, whole = "", fraction = "", power = "0"] = match;
  const all = (whole + fraction).replace(/^0+/, "");
  const digits = all.replace(/0+$/, "");
  return { digits, exponent: digits ? Number(power) - fraction.length + all.length - digits.length : 0 };
}

function fixedPoint(scale: number): Rule {
  return {
    takes: `${scale === 0 ? "a whole number" : `a number with at most ${scale} decimals`}, with no leading zeros`,
    accepts(text) {
      const number = parseNumber(text);
      return number !== undefined && number.exponent >= -scale;
    },
  };
}

/** Takes a number that reads the same once stored. DuckDB shows the fewest digits that give the stored number back. */
function floatingPoint(safeDigits: number, store: (value: number) => number): Rule {
  return {
    takes: `a number of about ${safeDigits} significant digits, with no leading zeros`,
    accepts(text) {
      const stored = store(Number(text));
      const spellings = Array.from({ length: 17 }, (_, index) => stored.toPrecision(index + 1));
      const shown = parseNumber(spellings.find((spelling) => store(Number(spelling)) === stored) ?? "NaN");
      const typed = parseNumber(text);
      return typed !== undefined && typed.digits === shown?.digits && typed.exponent === shown.exponent;
    },
  };
}

const DATE = String.raw`\d{4,}[-/]\d\d?[-/]\d\d?(?: \(BC\))?`;
const UTC = "(?:Z|[-+]00(?::?00)?)?";
const ANY_ZONE = String.raw`(?:Z|[-+]\d\d(?::?\d\d){0,2}| [a-z][\w/]+)?`;
const INTERVAL_PART = String.raw`-?\d+(?:\.\d{1,6} ?(?:s|secs?|seconds?)\b| ?[a-z]+)`;
const time = (decimals: number) => String.raw`\d+:\d\d(?::\d\d(?:\.\d{0,${decimals}}0*)?)?`;

function pattern(source: string, takes: string): Rule {
  const whole = new RegExp(`^(?:${source})$`, "i");
  return { takes, accepts: (text) => whole.test(text) };
}

function timestamp(decimals: number): Rule {
  const seconds = decimals === 0 ? "whole seconds" : `at most ${decimals} decimals`;
  const takes = `a date and time such as 2024-01-31 14:05:00, with ${seconds} and no time zone`;
  return pattern(`${DATE}(?:[ T]${time(decimals)}${UTC})?`, takes);
}

const RULES: Record<string, Rule> = {
  FLOAT: floatingPoint(7, Math.fround),
  DOUBLE: floatingPoint(15, (value) => value),
  DATE: pattern(`${DATE}(?:[ T]00:00(?::00)?)?`, "a date such as 2024-01-31, with no time of day"),
  TIMESTAMP_S: timestamp(0),
  TIMESTAMP_MS: timestamp(3),
  TIMESTAMP: timestamp(6),
  TIMESTAMP_NS: timestamp(9),
  "TIMESTAMP WITH TIME ZONE": pattern(
    `${DATE}(?:[ T]${time(6)}${ANY_ZONE})?`,
    "a date and time such as 2024-01-31 14:05:00+01, with at most 6 decimals",
  ),
  TIME: pattern(time(6), "a 24-hour time such as 14:05:00, with at most 6 decimals"),
  TIME_NS: pattern(time(9), "a 24-hour time such as 14:05:00, with at most 9 decimals"),
  "TIME WITH TIME ZONE": pattern(
    String.raw`${time(6)}(?:[-+]\d\d(?::\d\d){0,2})?`,
    "a 24-hour time such as 14:05:00+01, with at most 6 decimals",
  ),
  INTERVAL: pattern(
    `(?:${INTERVAL_PART} *)*(?:-?${time(6)})?(?: ago)?`,
    "whole units and a time, such as 1 month 2 days 03:04:05",
  ),
};
