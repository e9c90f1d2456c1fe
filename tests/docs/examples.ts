import { readdirSync, readFileSync } from "node:fs";
import { marked } from "marked";

const PAGES = ["README.md", ...readdirSync("docs").flatMap((name) => (name.endsWith(".md") ? [`docs/${name}`] : []))];

/** Every block of code in the README and the manual. */
export const examples = PAGES.flatMap((page) =>
  marked
    .lexer(readFileSync(page, "utf8"))
    .filter(({ type }) => type === "code")
    .map(({ lang, text }) => ({ page, language: lang, code: text })),
);

/** The code of a page's first example in a language. */
export const exampleIn = (page, language) =>
  examples.find((example) => example.page === page && example.language === language).code;

/** An example for a page, which only a browser can run. */
export const needsBrowser = ({ code }) => code.includes('from "dabble/page"');
