import { expect } from "vitest";

/** The names of the traps in a command's outcome, or in an analysis. A trap whose own SQL failed fails the test. */
export function traps({ diagnostics, failedChecks }) {
  expect(failedChecks).toBeUndefined();
  return diagnostics.filter((found) => found.trap).map(({ code }) => code);
}

export function trap(outcome, code) {
  expect(traps(outcome), outcome.log).toContain(code);
  return outcome.diagnostics.find((found) => found.code === code);
}

/** Does what the fix's button does. Gives the step's result, if the fix is a step. */
export async function applyFix(workspace, { fix }) {
  for (const { path, from, to, text } of fix.edits.toSorted((a, b) => b.from - a.from)) {
    const before = (await workspace.read(path)) ?? "";
    await workspace.write({ [path]: before.slice(0, from) + text + before.slice(to) });
  }
  return fix.step && workspace.apply(fix.step);
}
