// Core counts offsets in a file as stored, where a line may end in CRLF; CodeMirror counts every line end as one.

export const toEditorText = (stored: string): string => stored.replace(/\r\n?/g, "\n");

/** The editor's text with the line ends that the file had. */
export const toStoredText = (text: string, stored: string): string =>
  stored.includes("\r\n") ? text.replaceAll("\n", "\r\n") : text;

export const toEditorOffset = (stored: string, offset: number): number => toEditorText(stored.slice(0, offset)).length;

export function toStoredOffset(stored: string, position: number): number {
  let offset = position;
  for (let at = stored.indexOf("\r\n"); at >= 0 && at < offset; at = stored.indexOf("\r\n", at + 2)) offset += 1;
  return offset;
}
