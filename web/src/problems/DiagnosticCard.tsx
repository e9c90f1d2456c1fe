import type { Diagnostic, Span } from "dabble/page";
import { CircleX, TriangleAlert, WandSparkles } from "lucide-react";
import { useSession } from "../playground";
import { applyFix, identity, useProblems } from "../state/diagnostics";
import { openFile } from "../state/tabs";
import { Button } from "../ui/Button";
import "./problems.css";

/** A diagnostic in full: cause, place, chain of calls, hint and, for as long as the problem stands, its fix. */
export function DiagnosticCard({ diagnostic }: { diagnostic: Diagnostic }) {
  const { severity, message, hint, span, trace } = diagnostic;
  const standing = useProblems(({ problems }) => problems.find((other) => identity(other) === identity(diagnostic)));
  const Icon = severity === "error" ? CircleX : TriangleAlert;
  return (
    <div className="diagnostic" data-tone={severity}>
      <Icon role="img" aria-label={severity} />
      <div>
        <p className="diagnostic-message">{message}</p>
        {hint && <p className="muted">{hint}</p>}
        {span && <PlaceLink span={span} />}
        {trace.map((call, depth) => (
          <p key={depth} className="muted">
            {call.macroName ? `in ${call.macroName}, called at ` : "called at "}
            <PlaceLink span={call.span} />
          </p>
        ))}
        {standing?.fix && (
          <Button size="small" icon={WandSparkles} onPress={() => applyFix(standing)}>
            {standing.fix.title}
          </Button>
        )}
      </div>
    </div>
  );
}

function PlaceLink({ span }: { span: Span }) {
  const exists = useSession(({ files }) => Object.hasOwn(files, span.path));
  const place = `${span.path}:${span.line}:${span.column}`;
  if (!exists) return <span className="diagnostic-place">{place}</span>;
  return (
    <button type="button" className="link diagnostic-place" onClick={() => openFile(span.path, span)}>
      {place}
    </button>
  );
}
