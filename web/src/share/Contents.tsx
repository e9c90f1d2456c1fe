import { describeStep } from "dabble/page";
import type { Shared } from "dabble/page/share";
import { ShieldCheck } from "lucide-react";
import { count } from "../ui/format";

const LISTED = 500;

/** All that is about to leave, and what was held back. */
export function Contents({ shared: { scenario, removed } }: { shared: Shared }) {
  const writes = scenario.steps.flatMap((step) => ("write" in step ? Object.entries(step.write) : []));
  const written = writes.flatMap(([path, content]) => (content === null ? [] : [path]));
  const paths = [...new Set([...Object.keys(scenario.files), ...written])].sort();
  const envs = [scenario.env ?? {}, ...scenario.steps.flatMap((step) => ("env" in step ? [step.env] : []))];
  const variables = envs
    .flatMap(Object.entries)
    .flatMap(([name, value]) => (value === null ? [] : [`${name}=${value}`]));
  const steps = scenario.steps.map((step, index) => `${index + 1}. ${describeStep(step).slice(0, 200)}`);
  return (
    <section className="share-section">
      <h3>What it holds</h3>
      <div>
        <Listing
          summary={`${count(paths.length, "file")}, as they were at every step, even if since deleted`}
          lines={paths}
        />
        <Listing summary={`${count(steps.length, "step")}, with their SQL and notes`} lines={steps} />
        <Listing summary={count(variables.length, "environment variable")} lines={variables} />
      </div>
      {removed.length > 0 && (
        <div className="callout share-removed">
          <ShieldCheck aria-hidden />
          <div>
            <strong>Left out, as private</strong>
            <ul>
              {removed.map((what) => (
                <li key={what}>{what}</li>
              ))}
            </ul>
          </div>
        </div>
      )}
    </section>
  );
}

function Listing({ summary, lines }: { summary: string; lines: string[] }) {
  if (lines.length === 0) return null;
  const more = lines.length > LISTED ? [`and ${lines.length - LISTED} more`] : [];
  return (
    <details className="share-listing">
      <summary>{summary}</summary>
      <pre>{[...lines.slice(0, LISTED), ...more].join("\n")}</pre>
    </details>
  );
}
