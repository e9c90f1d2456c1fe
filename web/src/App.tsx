import { useLessonRoute } from "./lessons/route";
import { useLibrary, useSession } from "./playground";
import { EmbedBar } from "./share/EmbedBar";
import { Header } from "./shell/Header";
import { Importer } from "./shell/Importer";
import { useShortcuts } from "./shell/shortcuts";
import { Workbench } from "./shell/Workbench";
import { Toasts } from "./ui/Toasts";
import { Notices } from "./workspaces/Notices";
import "./shell/shell.css";

export function App() {
  const opened = useSession((state) => state.opened);
  const embedded = useLibrary((state) => state.embedded);
  const opening = useLessonRoute((route) => route.opening);
  useShortcuts();
  return (
    <div className="app">
      {embedded ? <EmbedBar /> : <Header />}
      <Notices />
      {opened > 0 && !opening && <Workbench key={opened} />}
      <Importer />
      <Toasts />
    </div>
  );
}
