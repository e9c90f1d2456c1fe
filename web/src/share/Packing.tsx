import { useSession } from "../playground";
import { Button } from "../ui/Button";

const REASONS = {
  loading: "Waiting for DuckDB to load, so that the link can hold a checksum of your tables.",
  running: "Waiting for the run to end, so that the link holds its result.",
  replaying: "Waiting for the replay to end, so that the link can hold a checksum of your tables.",
  querying: "Reading your tables, so that the link can hold a checksum of them.",
  idle: undefined,
};

/** Says what the link is waiting for. Without `onSkip`, it is only being packed. */
export function Packing({ onSkip }: { onSkip?: () => void }) {
  const reason = useSession(({ engine, activity }) => REASONS[engine.kind === "loading" ? "loading" : activity.kind]);
  if (!reason || !onSkip) return <p role="status">Packing…</p>;
  return (
    <div className="share-row">
      <p className="spacer" role="status">
        {reason}
      </p>
      <Button onPress={onSkip}>Share without waiting</Button>
    </div>
  );
}
