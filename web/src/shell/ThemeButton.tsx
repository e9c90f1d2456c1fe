import { Moon, Sun } from "lucide-react";
import { useLayoutEffect, useState } from "react";
import { preferences } from "../state/preferences";
import { IconButton } from "../ui/Button";
import { usePrefersDark } from "./useMedia";

export function ThemeButton() {
  const system = usePrefersDark() ? "dark" : "light";
  const [chosen, setChosen] = useState(() => preferences.getItem("theme") ?? "system");
  useLayoutEffect(() => {
    document.documentElement.dataset.theme = chosen;
  }, [chosen]);

  const other = (chosen === "system" ? system : chosen) === "dark" ? "light" : "dark";
  function toggle() {
    // Going back to the system's theme means following it again.
    const next = other === system ? "system" : other;
    preferences.setItem("theme", next);
    setChosen(next);
  }
  return <IconButton label={`Use the ${other} theme`} icon={other === "dark" ? Moon : Sun} onPress={toggle} />;
}
