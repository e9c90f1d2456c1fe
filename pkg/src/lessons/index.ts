// "dabble/lessons": reading lessons and judging work on them. It loads no wasm, so a page's own thread can use it.
export { encodeLink } from "../scenario/link.js";
export { formatScenario, parseScenario } from "../scenario/yaml.js";
export {
  explainQueryError,
  type Finding,
  lastCommand,
  MOST_ROWS,
  matchRows,
  nameOf,
  selectFirstRows,
} from "./conditions.js";
export { readLesson, readLessonZip, writeLessonZip } from "./folder.js";
export { editionOf, handedIn, handedInBy, type Mark, markWork } from "./hand-in.js";
export { errorOf, type Feedback, judge, type Verdict } from "./judge.js";
export { milestone } from "./milestones.js";
export {
  beginLesson,
  lessonIn,
  type PartProgress,
  progressOf,
  solved,
  stepsToEnter,
  withoutLesson,
} from "./progress.js";
export type * from "./types.js";
