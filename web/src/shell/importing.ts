import { type FoundProject, GUARDS } from "dabble/page";
import { create } from "zustand";
import { library, session } from "../playground";
import { errorText } from "../ui/format";
import { toast } from "../ui/Toasts";

type Import =
  | { stage: "idle" }
  | { stage: "reading"; done: number; total: number }
  | { stage: "choosing"; projects: FoundProject[] }
  | { stage: "failed"; message: string };

export const useImport = create<Import>(() => ({ stage: "idle" }));
const enter = (state: Import) => useImport.setState(state, true);
export const endImport = () => enter({ stage: "idle" });

let attempts = 0;

/** Reads a zip, folder or drop, and opens the project in it as a new workspace. */
export async function importProject(
  read: (onProgress: (done: number, total: number) => void) => Promise<FoundProject[]>,
): Promise<void> {
  const attempt = ++attempts;
  const wanted = () => attempt === attempts && useImport.getState().stage === "reading";
  enter({ stage: "reading", done: 0, total: 0 });
  try {
    const projects = await read((done, total) => wanted() && enter({ stage: "reading", done, total }));
    if (!wanted()) return;
    const [first] = projects;
    if (first && projects.length === 1) await openProject(first);
    else enter({ stage: "choosing", projects });
  } catch (error) {
    if (wanted()) enter({ stage: "failed", message: errorText(error) });
  }
}

export async function openProject({ scenario, fetched }: FoundProject): Promise<void> {
  // A scenario's steps run as soon as it opens, so it gets the same guards as a link.
  const guards = scenario.steps.length > 0 || scenario.backup ? GUARDS : fetched ? ["python" as const] : [];
  // If core cannot tell, the page asks. A project with a profile need not wait for core.
  const guess = Object.hasOwn(scenario.files, "profiles.yml")
    ? undefined
    : await session.withCore((core) => core.guessForOpening(scenario)).catch(() => undefined);
  await library.create(guess ? { ...scenario, warehouse: guess.warehouse } : scenario, { realTime: true, guards });
  endImport();
  if (guess) toast(`It runs as ${guess.title}, because it has ${guess.evidence}. The header can switch that.`);
}
