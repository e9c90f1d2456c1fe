import type { SessionState } from "dabble/page";
import { useShallow } from "zustand/react/shallow";
import { useSession } from "../playground";
import { Progress } from "../ui/Progress";
import { CommandLine } from "./CommandLine";

export function CommandBar() {
  return (
    <div className="command-bar">
      <Activity />
      <CommandLine />
    </div>
  );
}

function nodesRun({ history }: SessionState): [done: number, total: number] {
  const events = history.findLast((entry) => entry.state === "running")?.events ?? [];
  const total = events.find((event) => event.type === "planned")?.uniqueIds.length ?? 0;
  return [events.filter((event) => event.type === "finished").length, total];
}

function Activity() {
  const engine = useSession((state) => state.engine);
  const activity = useSession((state) => state.activity);
  const [done, total] = useSession(useShallow(nodesRun));

  if (engine.kind === "failed") {
    return (
      <p className="callout" data-tone="error" role="alert">
        DuckDB could not start, so nothing can run. Editing and compiling still work. {engine.message}
      </p>
    );
  }
  if (engine.kind === "loading") {
    const percent = Math.min(100, Math.floor((100 * engine.loaded) / Math.max(1, engine.total)));
    return <Progress label="Loading DuckDB" done={percent} total={100} detail={`${percent}%`} />;
  }
  if (activity.kind === "replaying") {
    return <Progress label="Restoring the warehouse" done={activity.done} total={activity.total} />;
  }
  return activity.kind === "running" && total > 0 ? <Progress label="Running" done={done} total={total} /> : null;
}

export function EngineStatus() {
  const engine = useSession((state) => state.engine.kind);
  if (engine !== "ready") return null;
  return <span className="engine-status">DuckDB ready</span>;
}
