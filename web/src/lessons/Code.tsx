import { Language } from "@codemirror/language";
import { highlightCode } from "@lezer/highlight";
import { memo, type ReactNode } from "react";
import { highlightStyle, languageOf } from "../editor/languages";

interface Props {
  /** A file's extension. */
  language: string;
  text: string;
  /** The text before a change. Lines that it lacks are marked. */
  before?: string;
}

/** A few lines in the editor's colours. */
export const Code = memo(function Code({ language, text, before }: Props) {
  const old = before === undefined ? undefined : new Set(before.split("\n").map((line) => line.trim()));
  const lines = text.trimEnd().split("\n");
  const coloured = colour(lines.join("\n"), language === "python" ? "py" : language);
  return (
    <pre className="lesson-code">
      {lines.map((line, number) => {
        const Line = old && line.trim() && !old.has(line.trim()) ? "ins" : "span";
        return (
          <Line key={number} className="lesson-code-line">
            {coloured?.[number] ?? line}
            {"\n"}
          </Line>
        );
      })}
    </pre>
  );
});

function colour(text: string, extension: string): ReactNode[][] | undefined {
  const language = languageOf(`.${extension}`);
  if (!(language instanceof Language)) return undefined;
  const lines: ReactNode[][] = [[]];
  const add = (piece: string, classes: string) =>
    lines.at(-1)?.push(
      <span key={lines.at(-1)?.length} className={classes}>
        {piece}
      </span>,
    );
  highlightCode(text, language.parser.parse(text), highlightStyle, add, () => lines.push([]));
  return lines;
}
