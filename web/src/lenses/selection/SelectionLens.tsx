import { Segmented } from "../../ui/Segmented";
import { Planner } from "./Planner";
import { Selector } from "./Selector";
import { useSelection } from "./state";
import "../lenses.css";
import "./selection.css";

const VIEWS = [
  { value: "select", label: "Select" },
  { value: "retire", label: "Retire" },
] as const;

export default function SelectionLens() {
  const view = useSelection((state) => state.view);
  const View = view === "select" ? Selector : Planner;
  return (
    <div className="selection">
      <View>
        <Segmented label="Question" options={VIEWS} value={view} onChange={(view) => useSelection.setState({ view })} />
      </View>
    </div>
  );
}
