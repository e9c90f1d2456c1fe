import type { ComponentType } from "react";
import { DagPanel } from "../dag/DagPanel";
import { FilesPanel } from "../files/FilesPanel";
import { SearchPanel } from "../files/SearchPanel";
import { Timeline } from "../history/Timeline";
import { ProblemCount, ProblemsPanel } from "../problems/ProblemsPanel";
import { RunLog } from "../run/RunLog";
import type { PanelId, TabbedArea } from "../state/layout";
import { ConsolePanel } from "../warehouse/ConsolePanel";
import { DataPanel } from "../warehouse/DataPanel";
import { TablesPanel } from "../warehouse/TablesPanel";
import { lazyPanel } from "./lazyPanel";

interface Panel {
  id: PanelId;
  label: string;
  area: TabbedArea;
  Content: ComponentType;
  Badge?: ComponentType;
}

export const PANELS: Panel[] = [
  { id: "files", label: "Files", area: "project", Content: FilesPanel },
  { id: "search", label: "Search", area: "project", Content: SearchPanel },
  { id: "tables", label: "Warehouse", area: "project", Content: TablesPanel },
  { id: "log", label: "Run log", area: "run", Content: RunLog },
  { id: "problems", label: "Problems", area: "run", Content: ProblemsPanel, Badge: ProblemCount },
  { id: "checkup", label: "Checkup", area: "run", Content: lazyPanel(() => import("../checkup/CheckupPanel")) },
  { id: "history", label: "History", area: "run", Content: Timeline },
  { id: "dag", label: "DAG", area: "explore", Content: DagPanel },
  { id: "data", label: "Data", area: "explore", Content: DataPanel },
  { id: "console", label: "SQL console", area: "explore", Content: ConsolePanel },
  {
    id: "sample-lens",
    label: "Sample",
    area: "explore",
    Content: lazyPanel(() => import("../lenses/sample/SampleLens")),
  },
  {
    id: "snapshot-lens",
    label: "Snapshot",
    area: "explore",
    Content: lazyPanel(() => import("../lenses/snapshot/SnapshotLens")),
  },
  {
    id: "selection-lens",
    label: "Selection",
    area: "explore",
    Content: lazyPanel(() => import("../lenses/selection/SelectionLens")),
  },
];
