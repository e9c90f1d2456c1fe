import { beginLesson, encodeLink, handedInBy, readLessonZip, withoutLesson } from "dabble/lessons";
import { GUARDS, type Guard, type Scenario } from "dabble/page";
import type { Redacted } from "dabble/page/share";
import { library, session } from "../playground";
import { COURSE, type CourseLesson, saved } from "./course";
import { addressOf, showCatalogue } from "./route";

/** The playground's own lesson that the open workspace is on. It may be an earlier edition, if it was begun here. */
export function currentCourseLesson(): CourseLesson | undefined {
  const { origin } = session.workspaceData();
  const courseLesson = COURSE.find(({ id }) => id === origin.meta?.lessonId);
  if (!courseLesson || handedInBy(origin) !== undefined) return undefined;
  // A link can claim any id.
  return courseLesson.markdown === origin.meta?.lesson || saved.workspace(courseLesson.id) === library.snapshot().id
    ? courseLesson
    : undefined;
}

/** Goes on where the learner left off, unless `afresh`. */
export async function openLesson(id: string, { afresh = false } = {}): Promise<void> {
  const courseLesson = COURSE.find((lesson) => lesson.id === id);
  if (!courseLesson) throw new Error(`There is no lesson named ${id}.`);
  if (!afresh && currentCourseLesson() === courseLesson) return;
  const { embedded, workspaces } = library.snapshot();
  const begun = workspaces.find((workspace) => workspace.id === saved.workspace(id));
  if (begun && !afresh) return library.open(begun.id);
  await library.create(beginLesson(courseLesson.read(), id));
  if (!embedded) saved.setWorkspace(id, library.snapshot().id);
}

/** Opens a lesson with its own entry in the browser's history, so that Back returns to the previous page. */
export async function visitLesson(id: string): Promise<void> {
  if (currentCourseLesson()?.id !== id) history.pushState(null, "", addressOf(id));
  // Close the dialog first, or it would keep the focus when the lesson asks for it.
  showCatalogue(false);
  await openLesson(id);
}

export async function openLessonZip(zip: File): Promise<void> {
  const lesson = await readLessonZip(new Uint8Array(await zip.arrayBuffer()));
  await openScenario(beginLesson(lesson), GUARDS);
}

export async function openScenario(scenario: Scenario, guards: Guard[] = []): Promise<void> {
  await library.create(scenario, { guards });
  showCatalogue(false);
}

/** A copy of the learner's work, with the lesson taken off. An embed saves nothing, so there it opens in a new tab. */
export async function openInPlayground(): Promise<void> {
  const scenario = withoutLesson(session.scenario());
  const copy = { ...scenario, title: `${scenario.title ?? "Lesson"} (playground)` };
  if (library.snapshot().embedded) window.open((await linkTo(copy)).link, "_blank", "noopener");
  else await library.create(copy, { guards: session.snapshot().guards });
}

/** With secrets left out, as in every link. */
export async function linkTo(scenario: Scenario): Promise<{ link: string; redacted: Redacted }> {
  const { redacted } = await session.withCore((core) => core.redactWithOutputs(scenario, []));
  return { link: encodeLink(redacted.scenario, location.origin + location.pathname), redacted };
}
