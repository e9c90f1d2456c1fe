import { getDraft, setDraft } from "../../state/drafts";
import { workspaceStore } from "../../state/store";

interface SelectionState {
  view: "select" | "retire";
  command: string;
  select: string;
  exclude: string;
  /** Empty for the project's own. */
  indirect: string;
  /** The node that the list of reasons is narrowed to. */
  picked?: string;
  subject?: string;
  downstream: boolean;
}

/** Kept outside the components, so that a look at another pane does not lose what was typed. */
export const useSelection = workspaceStore<SelectionState>(() => ({
  view: "select",
  command: "build",
  select: getDraft("--select") ?? "",
  exclude: getDraft("--exclude") ?? "",
  indirect: "",
  downstream: false,
}));
useSelection.subscribe(({ select, exclude }) => {
  setDraft("--select", select);
  setDraft("--exclude", exclude);
});

export function commandLine({ command, select, exclude, indirect }: SelectionState): string {
  const flags = Object.entries({ select, exclude, "indirect-selection": indirect }).filter(([, value]) => value.trim());
  return ["dbt", command, ...flags.map(([flag, value]) => `--${flag} ${value.trim()}`)].join(" ");
}
