export type * from "./boundary.js";
export type { StepResult } from "./runner.js";
export type * from "./scenario/types.js";
export type { Relation } from "./warehouse/catalog.js";
export { openWorkspace, type Workspace, type WorkspaceOptions } from "./workspace.js";
