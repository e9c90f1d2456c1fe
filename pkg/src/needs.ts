import type { Need } from "./boundary.js";
import type { StepResult } from "./runner.js";
import type { Step } from "./scenario/types.js";

/**
 * Applies a step until core needs nothing more. `meet` gives the step to try next, with any answers added to it.
 * Gives the result, and the step as it was last applied.
 */
export async function applyMeetingNeeds<Result extends StepResult>(
  first: Step,
  apply: (step: Step) => Result | Promise<Result>,
  meet: (need: Need, step: Step) => Promise<Step>,
): Promise<Result & { step: Step }> {
  for (let step = first; ; ) {
    const result = await apply(step);
    const need = result.outcome?.need;
    if (!need) return { ...result, step };
    step = await meet(need, step);
  }
}
