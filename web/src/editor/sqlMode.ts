// Tells the tokens of SQL apart. The warehouses differ in their quotes, escapes and comments.
import { simpleMode } from "@codemirror/legacy-modes/mode/simple-mode";
import type { WarehouseName } from "dabble/page";

const words = (list: string) => new RegExp(`(?:${list.trim().split(/\s+/).join("|")})\\b`, "i");

const KEYWORDS = words(`
  add all alter and anti any as asc asof begin between by cascade case cast column commit create cross delete desc
  describe distinct drop else end except exclude exists explain filter following from full group having if ilike in
  inner insert intersect interval into is join lateral left like limit matched merge natural not nulls offset on or
  order outer over partition pivot preceding qualify recursive rename replace returning right rollback rows schema
  select semi set summarize table temp temporary then to unbounded union unpivot update using values view when where
  window with`);
const TYPES = words(`
  bigint bignumeric blob bool boolean date datetime decimal double float float64 hugeint int int64 integer jsonb number
  numeric smallint string text time timestamp timestamp_ltz timestamp_ntz timestamp_tz timestamptz uuid varchar variant`);

/** A string, a quoted name or a block comment. It may run over lines, and hold Jinja. */
interface Enclosed {
  start: RegExp;
  /** The source of a regular expression. */
  end: string;
  token: string;
  hasEscapes?: boolean;
}

const string = (start: RegExp, end: string, hasEscapes = false): Enclosed => ({
  start,
  end,
  token: "string",
  hasEscapes,
});
const BLOCK_COMMENT: Enclosed = { start: /\/\*/, end: "\\*/", token: "comment" };
const IN_DOUBLE_QUOTES: Enclosed = { start: /"/, end: '"', token: "quotedName" };
const IN_BACKTICKS: Enclosed = { start: /`/, end: "`", token: "quotedName" };
const IN_DOLLARS = string(/\$\$/, "\\$\\$");
const ESCAPING_STRINGS = [string(/'/, "'", true), string(/"/, '"', true)];
const AS_IN_POSTGRES = [string(/e'/i, "'", true), string(/'/, "'"), IN_DOLLARS, IN_DOUBLE_QUOTES];

const ENCLOSED: Record<WarehouseName, Enclosed[]> = {
  duckdb: AS_IN_POSTGRES,
  postgres: AS_IN_POSTGRES,
  snowflake: [string(/'/, "'", true), IN_DOLLARS, IN_DOUBLE_QUOTES],
  bigquery: [string(/'''/, "'''", true), string(/"""/, '"""', true), ...ESCAPING_STRINGS, IN_BACKTICKS],
  databricks: [string(/r'/i, "'"), string(/r"/i, '"'), ...ESCAPING_STRINGS, IN_BACKTICKS],
};

export const LINE_COMMENTS: Record<WarehouseName, string[]> = {
  duckdb: ["--"],
  postgres: ["--"],
  snowflake: ["--", "//"],
  bigquery: ["--", "#"],
  databricks: ["--"],
};

export function sqlMode(warehouse: WarehouseName) {
  const enclosed = [BLOCK_COMMENT, ...ENCLOSED[warehouse]];
  const rulesInside = ({ end, token, hasEscapes }: Enclosed) => [
    { regex: new RegExp(`${hasEscapes ? "(?:[^\\\\]|\\\\.)" : "."}*?${end}`), token, next: "start" },
    { regex: /.+/, token },
  ];
  return simpleMode({
    start: [
      { regex: new RegExp(`(?:${LINE_COMMENTS[warehouse].join("|")}).*`), token: "comment" },
      ...enclosed.map(({ start, token }, index) => ({ regex: start, token, next: `inside${index}` })),
      { regex: /\d+(?:\.\d+)?(?:e[-+]?\d+)?\b/i, token: "number" },
      { regex: words("null true false"), token: "number" },
      { regex: KEYWORDS, token: "keyword" },
      { regex: TYPES, token: "typeName" },
      { regex: /\w+(?=\()/, token: "call" },
      { regex: /\.?\w+/, token: null },
    ],
    ...Object.fromEntries(enclosed.map((each, index) => [`inside${index}`, rulesInside(each)])),
    languageData: { commentTokens: { line: "--", block: { open: "/*", close: "*/" } } },
  });
}
