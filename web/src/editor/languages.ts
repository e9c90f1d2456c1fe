import { HighlightStyle, StreamLanguage, type StreamParser, syntaxHighlighting } from "@codemirror/language";
import { python } from "@codemirror/legacy-modes/mode/python";
import { simpleMode } from "@codemirror/legacy-modes/mode/simple-mode";
import { yaml } from "@codemirror/legacy-modes/mode/yaml";
import type { Extension } from "@codemirror/state";
import { Tag, tags } from "@lezer/highlight";
import { withJinja } from "./jinja";

const words = (list: string) => new RegExp(`(?:${list.trim().split(/\s+/).join("|")})\\b`, "i");

const SQL_KEYWORDS = words(`
  add all alter and anti any as asc asof begin between by cascade case cast column commit create cross delete desc
  describe distinct drop else end except exclude exists explain filter following from full group having if ilike in
  inner insert intersect interval into is join lateral left like limit matched merge natural not nulls offset on or
  order outer over partition pivot preceding qualify recursive rename replace returning right rollback rows schema
  select semi set summarize table temp temporary then to unbounded union unpivot update using values view when where
  window with`);
const SQL_TYPES = words(`
  bigint blob boolean date decimal double float hugeint int integer numeric smallint text time timestamp timestamptz
  uuid varchar`);

const sql = simpleMode({
  start: [
    { regex: /--.*/, token: "comment" },
    { regex: /\/\*/, token: "comment", next: "comment" },
    { regex: /'/, token: "string", next: "string" },
    { regex: /"[^"]*"/, token: "quotedName" },
    { regex: /\d+(?:\.\d+)?(?:e[-+]?\d+)?\b/i, token: "number" },
    { regex: words("null true false"), token: "number" },
    { regex: SQL_KEYWORDS, token: "keyword" },
    { regex: SQL_TYPES, token: "typeName" },
    { regex: /\w+(?=\()/, token: "call" },
    { regex: /\.?\w+/, token: null },
  ],
  comment: [
    { regex: /.*?\*\//, token: "comment", next: "start" },
    { regex: /.+/, token: "comment" },
  ],
  string: [
    { regex: /[^']*'/, token: "string", next: "start" },
    { regex: /.+/, token: "string" },
  ],
  languageData: { commentTokens: { line: "--", block: { open: "/*", close: "*/" } } },
});

const markdown = simpleMode({
  start: [
    { regex: /#{1,6} .*/, sol: true, token: "heading" },
    { regex: /```.*/, sol: true, token: "comment", next: "fence" },
    { regex: /\s*(?:[-*+>]|\d+\.) /, sol: true, token: "number" },
    { regex: /`[^`]+`/, token: "string" },
    { regex: /\*\*[^*]+\*\*/, token: "strong" },
    { regex: /\[[^\]]+\]\([^)]*\)/, token: "call" },
  ],
  fence: [
    { regex: /```.*/, sol: true, token: "comment", next: "start" },
    { regex: /.+/, token: "string" },
  ],
});

/** Each column of a CSV file has a colour, so that a field can be matched to its header. */
const COLUMN_COLOURS = ["call", "string", "keyword", "number", "typeName"];
const csv: StreamParser<{ column: number; quoted: boolean }> = {
  startState: () => ({ column: 0, quoted: false }),
  token(stream, state) {
    if (stream.sol() && !state.quoted) state.column = 0;
    if (!state.quoted && stream.eat(",")) {
      state.column += 1;
      return null;
    }
    if (stream.eat('"')) state.quoted = !state.quoted;
    else stream.eatWhile(state.quoted ? /[^"]/ : /[^",]/);
    return COLUMN_COLOURS[state.column % COLUMN_COLOURS.length] ?? null;
  },
};

const tokenTable = {
  call: Tag.define(),
  quotedName: Tag.define(),
  jinja: Tag.define(),
  jinjaCall: Tag.define(),
  jinjaDelimiter: Tag.define(),
};

export const highlightStyle = HighlightStyle.define([
  { tag: tags.keyword, class: "code-keyword" },
  { tag: tags.string, class: "code-string" },
  { tag: tags.number, class: "code-number" },
  { tag: tags.comment, class: "code-comment" },
  { tag: [tags.typeName, tokenTable.quotedName], class: "code-type" },
  { tag: [tokenTable.call, tags.atom, tags.definition(tags.variableName)], class: "code-call" },
  { tag: tags.heading, class: "code-keyword code-strong" },
  { tag: tags.strong, class: "code-strong" },
  { tag: tokenTable.jinja, class: "code-jinja" },
  { tag: [tokenTable.jinjaCall, tokenTable.jinjaDelimiter], class: "code-jinja code-number" },
]);
export const highlighting = syntaxHighlighting(highlightStyle);

const define = <State>(parser: StreamParser<State>) => StreamLanguage.define({ ...parser, tokenTable });

export const plainSql = define(sql);

const BY_EXTENSION: [RegExp, Extension][] = [
  [/\.sql$/i, define(withJinja(sql, "--"))],
  [/\.ya?ml$/i, define(withJinja(yaml, "#"))],
  [/\.md$/i, define(withJinja(markdown))],
  [/\.csv$/i, define(csv)],
  [/\.py$/i, define(python)],
];

export function languageOf(path: string): Extension {
  return BY_EXTENSION.find(([pattern]) => pattern.test(path))?.[1] ?? [];
}
