import { download } from "../ui/download";
import { type Row, readRows, type Sort, type Source } from "./rows";

const CHUNK = 25_000;
const NUMBER = /^-?\d+(\.\d+)?(e[-+]?\d+)?$/i;
const FORMULA = /^(?:[\t\r\n]|\s*[=+\-@＝＋－＠])/;

export async function downloadCsv(title: string, source: Source, sort: Sort | undefined): Promise<void> {
  const parts: Blob[] = [];
  for (let offset = 0; ; offset += CHUNK) {
    const { columns, rows } = await readRows(source, sort, offset, CHUNK);
    parts.push(new Blob([csvLines(offset === 0 ? [columns.map(({ name }) => name), ...rows] : rows)]));
    if (rows.length < CHUNK) break;
  }
  download(`${title.replace(/[^\p{L}\p{N}.]+/gu, "_")}.csv`, new Blob(parts, { type: "text/csv" }));
}

/** NULL is an empty field and the empty string a quoted one. Text that a spreadsheet would run gets a leading '. */
function field(value: string | null): string {
  if (value === null) return "";
  const text = FORMULA.test(value) && !NUMBER.test(value) ? `'${value}` : value;
  return text === "" || /[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

const csvLines = (rows: Row[]): string => rows.map((row) => `${row.map(field).join(",")}\r\n`).join("");
