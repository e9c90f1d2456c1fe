import type { ResourceType } from "dabble/page";
import {
  Box,
  Braces,
  Camera,
  ChartLine,
  Database,
  File,
  FileCode,
  FileCog,
  FileSpreadsheet,
  FileText,
  FlaskConical,
  type LucideIcon,
  Presentation,
  Sprout,
  Telescope,
} from "lucide-react";

const KINDS: Record<ResourceType, LucideIcon> = {
  model: Box,
  source: Database,
  seed: Sprout,
  snapshot: Camera,
  exposure: Presentation,
  analysis: Telescope,
  test: FlaskConical,
  unit_test: FlaskConical,
  operation: Braces,
  sql_operation: Braces,
  function: Braces,
  metric: ChartLine,
  semantic_model: ChartLine,
  saved_query: ChartLine,
};

export function KindIcon({ kind }: { kind: ResourceType }) {
  const Icon = KINDS[kind];
  return <Icon className="kind-icon" data-kind={kind} aria-hidden />;
}

const FILES: [RegExp, LucideIcon, string][] = [
  [/\.sql$/i, FileCode, "var(--blue)"],
  [/\.py$/i, FileCode, "var(--ok)"],
  [/\.ya?ml$/i, FileCog, "var(--purple)"],
  [/\.csv$/i, FileSpreadsheet, "var(--orange)"],
  [/\.md$/i, FileText, "var(--muted)"],
];

export function FileIcon({ path }: { path: string }) {
  const [, Icon = File, color = "var(--muted)"] = FILES.find(([pattern]) => pattern.test(path)) ?? [];
  return <Icon style={{ color }} aria-hidden />;
}
