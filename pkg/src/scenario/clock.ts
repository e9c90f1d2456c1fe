export const DEFAULT_NOW = "2024-07-10 12:00:00";

const INSTANT = /^(\d{4}-\d\d-\d\d)(?:[ T](\d\d:\d\d)(?:(:\d\d)(?:\.(\d{1,6}))?)?)?Z?$/;

/** A UTC date or time in the one form that core and SQL are given, or undefined if it is neither. */
export function toInstant(text: string): string | undefined {
  const [, date, time = "00:00", seconds = ":00", fraction] = INSTANT.exec(text.trim()) ?? [];
  const whole = `${date} ${time}${seconds}`;
  // Date rolls 30 February over into March, so compare.
  if (Number.isNaN(toMilliseconds(whole)) || fromMilliseconds(toMilliseconds(whole)) !== whole) return undefined;
  return Number(fraction) ? `${whole}.${fraction?.padEnd(6, "0")}` : whole;
}

export const realTime = (): string => fromMilliseconds(Date.now());

export const addSeconds = (instant: string, seconds: number): string =>
  fromMilliseconds(toMilliseconds(instant) + seconds * 1000);

export const toMilliseconds = (instant: string): number => Date.parse(`${instant.replace(" ", "T")}Z`);

function fromMilliseconds(milliseconds: number): string {
  return new Date(milliseconds).toISOString().replace("T", " ").replace("Z", "000").replace(".000000", "");
}
