/** A scenario's text may be a stranger's, and control characters would drive the terminal. */
export const printable = (text: string): string => text.replaceAll("\r\n", "\n").replace(/[^\P{Cc}\n\t]/gu, "\uFFFD");
