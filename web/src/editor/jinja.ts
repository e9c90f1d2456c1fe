import type { StreamParser, StringStream } from "@codemirror/language";

interface JinjaState {
  /** The delimiter that ends the tag we are in. */
  jinjaEnd?: string;
  /** The next word names a statement, as `snapshot` does in {% snapshot %}. */
  jinjaStatement?: boolean;
  /** Open braces of dict literals, whose "}}" does not end the tag. */
  jinjaBraces: number;
  /** A tag interrupted a line comment of the host language. */
  inLineComment?: boolean;
}

const ENDS: Record<string, string> = { "{{": "}}", "{%": "%}", "{#": "#}" };
const KEYWORDS = /^(?:and|or|not|in|is|if|else|as|import|with|true|false|none|True|False|None)\b/;

/**
 * Adds Jinja tags to a language. dbt has tags of its own, which a full Jinja grammar would mark as errors,
 * so this only tells tokens apart. Token names are those of the table in ./languages.
 */
export function withJinja(host: StreamParser<unknown>, lineComments: string[] = []): StreamParser<JinjaState> {
  return {
    name: host.name,
    languageData: host.languageData,
    startState: (indentUnit) => Object.assign({ jinjaBraces: 0 }, host.startState?.(indentUnit)),
    token(stream, state) {
      if (stream.sol()) state.inLineComment = false;
      if (state.jinjaEnd) return insideTag(stream, state, state.jinjaEnd);

      const start = stream.string.slice(stream.pos, stream.pos + 2);
      if (stream.match(/^\{[{%#][-+]?/)) {
        Object.assign(state, { jinjaEnd: ENDS[start], jinjaStatement: start === "{%", jinjaBraces: 0 });
        return start === "{#" ? "comment" : "jinjaDelimiter";
      }

      // The host sees the line only as far as the next tag.
      const line = stream.string;
      const next = line.slice(stream.pos).search(/\{[{%#]/);
      if (next > 0) stream.string = line.slice(0, stream.pos + next);
      let token: string | null = "comment";
      if (state.inLineComment) stream.skipToEnd();
      else token = host.token(stream, state);
      if (token === "comment" && lineComments.some((start) => stream.current().startsWith(start)))
        state.inLineComment = true;
      stream.string = line;
      return token;
    },
  };
}

function insideTag(stream: StringStream, state: JinjaState, end: string): string {
  if (end === "#}") {
    if (stream.match(/^.*?#\}/)) state.jinjaEnd = undefined;
    else stream.skipToEnd();
    return "comment";
  }
  if (end === "%}" ? stream.match(/^[-+]?%\}/) : state.jinjaBraces <= 0 && stream.match(/^-?\}\}/)) {
    state.jinjaEnd = undefined;
    return "jinjaDelimiter";
  }
  if (stream.eatSpace()) return "jinja";
  if (state.jinjaStatement) {
    state.jinjaStatement = false;
    if (stream.match(/^\w+/)) return "jinja keyword";
  }
  if (stream.match(/^(?:'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*")/)) return "jinja string";
  if (stream.match(/^\d[\d._]*/)) return "jinja number";
  if (stream.match(KEYWORDS)) return "jinja keyword";
  if (stream.match(/^\w+/)) return stream.peek() === "(" ? "jinjaCall" : "jinja";
  const character = stream.next();
  if (character === "{") state.jinjaBraces += 1;
  if (character === "}") state.jinjaBraces -= 1;
  return "jinja";
}
