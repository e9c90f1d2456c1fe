import { fstatSync, writeFileSync } from "node:fs";

/** Replaces control characters. A scenario may come from a stranger, and a terminal would obey them. */
export const printable = (text: string): string => text.replaceAll("\r\n", "\n").replace(/[^\P{Cc}\n\t]/gu, "\uFFFD");

/** Writes a line to standard output. Use it and not console.log, which hides a write that fails. */
export function print(line: string): void {
  const { stdout } = process;
  try {
    // If the disk fills up half-way, Node's stream reports success although it wrote only a part.
    if (fstatSync(stdout.fd).isFile()) writeFileSync(stdout.fd, `${line}\n`);
    else stdout.write(`${line}\n`);
  } catch (error) {
    exitAfterFailedWrite(error as NodeJS.ErrnoException);
  }
}

export function exitAfterFailedWrite({ code, message }: NodeJS.ErrnoException): never {
  // A reader such as `head` has had enough, which needs no message.
  if (code !== "EPIPE") console.error(`The output could not be written. ${message}`);
  process.exit(2);
}
