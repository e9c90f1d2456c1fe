import { session, useSession } from "../playground";
import { useAnswers } from "../state/analysis";
import { Segmented } from "../ui/Segmented";

export function TargetSwitch() {
  const analysis = useAnswers((answers) => answers.analysis);
  const chosen = useSession((state) => state.target);
  if (!analysis) return null;
  const value = chosen ?? analysis.target;
  // A chosen target stays listed after it leaves the profile, so that there is a way back.
  const targets = [...new Set([...analysis.targets, value])].filter(Boolean);
  if (targets.length < 2) return null;
  return (
    <div className="target-switch">
      <span className="muted wide-only" aria-hidden>
        Target
      </span>
      {targets.length > 3 ? (
        <select className="input" aria-label="Target" value={value} onChange={(e) => session.setTarget(e.target.value)}>
          {targets.map((name) => (
            <option key={name}>{name}</option>
          ))}
        </select>
      ) : (
        <Segmented
          label="Target"
          options={targets.map((name) => ({ value: name, label: name }))}
          value={value}
          onChange={(name) => name !== value && session.setTarget(name)}
        />
      )}
    </div>
  );
}
