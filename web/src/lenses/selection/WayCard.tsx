import type { Retirement, RetirementWay } from "dabble/page";
import { withoutQuotes } from "../../state/catalog";
import { Button } from "../../ui/Button";

export const WAYS: Record<RetirementWay, { title: string; about: string; done: (subject: string) => string }> = {
  exclude: {
    title: "Exclude",
    about: "A default selector skips it. It stays in the DAG.",
    done: (subject) => `Excluded ${subject} by default`,
  },
  disable: {
    title: "Disable",
    about: "It leaves the DAG, and nothing may refer to it.",
    done: (subject) => `Disabled ${subject}`,
  },
  move: {
    title: "Move to analyses/",
    about: "It never runs, and nothing may refer to it.",
    done: (subject) => `Moved ${subject} to analyses/`,
  },
};

const MOST_SHOWN = 50;

interface Item {
  name: string;
  note?: string;
}

export function WayCard({ retirement, onApply }: { retirement: Retirement; onApply: (() => void) | undefined }) {
  const { way, obstacle, stops, breaks, tests, staleReaders, leftovers, changes, warnings } = retirement;
  const { title, about } = WAYS[way];
  const left = leftovers.map(({ relation, kind, keep }) => ({
    name: withoutQuotes(relation).split(".").slice(1).join("."),
    note: keep ? `keep this ${kind}: ${keep}` : undefined,
  }));
  const files = Object.entries(changes).map(([name, text]) => ({ name, note: text === null ? "moves" : undefined }));
  return (
    <section className="retirement" aria-label={title}>
      <header>
        <h2>{title}</h2>
        <p className="muted">{about}</p>
      </header>
      {obstacle ? (
        <p className="callout" data-tone="warning">
          {obstacle}
        </p>
      ) : (
        <>
          <div>
            <Effect label="Stops" items={stops} />
            <Effect label="Breaks" items={breaks} tone="error" />
            <Effect label="Tests that go" items={tests} />
            <Effect label="Read stale rows" items={staleReaders} tone="warning" />
            <Effect label="Tables left" items={left} />
            <Effect label="New warnings" items={warnings.map((name) => ({ name }))} tone="warning" />
            <Effect label="Files changed" items={files} />
          </div>
          <Button size="small" isDisabled={!onApply} onPress={onApply}>
            Apply
          </Button>
        </>
      )}
    </section>
  );
}

function Effect({ label, items, tone = "accent" }: { label: string; items: Item[]; tone?: string }) {
  const heading = (
    <>
      <span>{label}</span>
      <span className="badge" data-tone={items.length > 0 ? tone : "none"}>
        {items.length.toLocaleString("en")}
      </span>
    </>
  );
  if (items.length === 0) return <p className="retirement-effect muted">{heading}</p>;
  return (
    <details>
      <summary className="retirement-effect">{heading}</summary>
      <ul aria-label={label}>
        {items.slice(0, MOST_SHOWN).map(({ name, note }, index) => (
          <li key={index}>
            {name} {note && <span className="muted">{note}</span>}
          </li>
        ))}
        {items.length > MOST_SHOWN && <li className="muted">and {items.length - MOST_SHOWN} more</li>}
      </ul>
    </details>
  );
}
