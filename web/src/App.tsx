import { useSession } from "./playground";
import { Header } from "./shell/Header";
import { Importer } from "./shell/Importer";
import { useShortcuts } from "./shell/shortcuts";
import { Workbench } from "./shell/Workbench";
import { Toasts } from "./ui/Toasts";
import "./shell/shell.css";

export function App() {
  const opened = useSession((state) => state.opened);
  useShortcuts();
  return (
    <div className="app">
      <Header />
      {opened > 0 && <Workbench key={opened} />}
      <Importer />
      <Toasts />
    </div>
  );
}
