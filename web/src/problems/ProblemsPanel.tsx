import { CircleCheck } from "lucide-react";
import { useState } from "react";
import { identity, useProblems } from "../state/diagnostics";
import { Button } from "../ui/Button";
import { Empty } from "../ui/Empty";
import { formatNumber } from "../ui/format";
import { DiagnosticCard } from "./DiagnosticCard";

const PAGE = 50;

export function ProblemsPanel() {
  const { problems } = useProblems();
  const [limit, setLimit] = useState(PAGE);
  if (problems.length === 0) {
    return (
      <Empty icon={CircleCheck} title="No problems">
        Errors and warnings appear here as you type.
      </Empty>
    );
  }
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and may hold nothing else to focus
    <ul className="scroll problems" aria-label="Problems" tabIndex={0}>
      {problems.slice(0, limit).map((problem) => (
        <li key={identity(problem)}>
          <DiagnosticCard diagnostic={problem} />
        </li>
      ))}
      {problems.length > limit && (
        <li>
          <Button size="small" onPress={() => setLimit(limit + PAGE)}>
            Show more of {formatNumber(problems.length)}
          </Button>
        </li>
      )}
    </ul>
  );
}

export function ProblemCount() {
  const { problems } = useProblems();
  const [worst] = problems;
  if (!worst) return null;
  return (
    <span className="badge" data-tone={worst.severity}>
      {formatNumber(problems.length)}
    </span>
  );
}
