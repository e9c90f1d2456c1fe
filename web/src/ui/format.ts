const numbers = new Intl.NumberFormat("en");

export const formatNumber = (value: number): string => numbers.format(value);

export const count = (amount: number, noun: string): string =>
  `${formatNumber(amount)} ${noun}${amount === 1 ? "" : "s"}`;

export const duration = (milliseconds: number): string =>
  milliseconds < 1000 ? `${Math.max(1, Math.round(milliseconds))} ms` : `${(milliseconds / 1000).toFixed(1)} s`;

export const errorText = (error: unknown): string => (error instanceof Error ? error.message : String(error));

export const baseName = (path: string): string => path.slice(path.lastIndexOf("/") + 1);

/** The folder of a path with its closing slash, or "" at the root. */
export const folderOf = (path: string): string => path.slice(0, path.lastIndexOf("/") + 1);

export const MOD = /Mac|iPhone|iPad/.test(navigator.userAgent) ? "⌘" : "Ctrl";

/** A message's first line is prose. The rest, such as SQL with a caret under it, needs a monospaced face. */
export function splitMessage(message: string): { headline: string; excerpt: string } {
  const [headline = "", ...rest] = message.split(/\n+/);
  return { headline, excerpt: rest.join("\n") };
}
