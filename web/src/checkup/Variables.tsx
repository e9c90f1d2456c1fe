import type { FormEvent } from "react";
import { session, useSession } from "../playground";
import { useDraft } from "../state/drafts";
import { Button } from "../ui/Button";

/** Asks for the variables that the project lacks, and lets the others be changed. */
export function Variables({ missing }: { missing: string[] }) {
  const env = useSession((state) => state.env);
  const names = [...new Set([...Object.keys(env), ...missing])];
  const [typed, setTyped] = useDraft<Record<string, string>>("variables", {});

  function save(event: FormEvent<HTMLFormElement>) {
    event.preventDefault();
    const given = [...new FormData(event.currentTarget)].map(([name, value]) => [name, String(value)] as const);
    const changed = given.filter(([name, value]) => env[name] !== value);
    if (changed.length > 0) session.setEnv(Object.fromEntries(changed));
    setTyped(undefined);
  }

  return (
    <form className="checkup-variables" onSubmit={save}>
      {names.map((name) => (
        <label key={name} className="field">
          <code>{name}</code>
          <input
            className="input"
            name={name}
            value={typed[name] ?? env[name] ?? ""}
            onChange={({ target }) => setTyped({ ...typed, [name]: target.value })}
            autoComplete="off"
            spellCheck={false}
          />
        </label>
      ))}
      <div className="checkup-row">
        <p className="muted">Dabble never logs in anywhere, so you can use any value for a credential.</p>
        <Button size="small" type="submit">
          Set the variables
        </Button>
      </div>
    </form>
  );
}
