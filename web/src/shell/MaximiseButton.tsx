import { Maximize2, Minimize2 } from "lucide-react";
import { type Area, toggleMaximised, useLayout } from "../state/layout";
import { IconButton } from "../ui/Button";
import { useNarrow } from "./useMedia";

export function MaximiseButton({ area }: { area: Area }) {
  const maximised = useLayout((layout) => layout.maximised);
  if (useNarrow()) return null;
  return (
    <IconButton
      label={maximised ? "Restore the panes" : "Maximise this pane"}
      size="small"
      icon={maximised ? Minimize2 : Maximize2}
      onPress={() => toggleMaximised(area)}
    />
  );
}
