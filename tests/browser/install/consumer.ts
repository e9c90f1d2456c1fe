// A program that uses each entry of the package. It is type-checked where the package is installed, and never run.
import { openWorkspace, parseScenario, replay, type Scenario } from "dabble";
import { type Lesson, readLesson } from "dabble/lessons";
import { startPlayground } from "dabble/page";
import { share } from "dabble/page/share";

const scenario: Scenario = parseScenario("files: {}");
const workspace = await openWorkspace({ files: scenario.files });
const { results } = await workspace.dbt("build");
export const ids: string[] = results.map(({ uniqueId }) => uniqueId);
export const rows: (string | null)[][] = (await workspace.sql("select 1")).rows;
export const differs: boolean | undefined = (await replay(scenario)).tablesDiffer;
export const lesson: Lesson = readLesson("", "");

const { session } = startPlayground({ example: () => scenario });
export const shared = await share(session, { title: "A shop" });

// A type that fails to resolve becomes `any`, which would let each of these through.
// @ts-expect-error
export const status: number | undefined = results[0]?.status;
// @ts-expect-error
await workspace.ask("noSuchQuestion");
// @ts-expect-error
export const nodes: string = (await session.ask("analyze")).nodes;
