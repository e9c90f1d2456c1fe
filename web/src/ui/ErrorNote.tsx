/** Why something that the user just asked for was refused, if it was. */
export function ErrorNote({ error, mono }: { error: string | undefined; mono?: boolean }) {
  if (!error) return null;
  return (
    <p className={mono ? "callout mono" : "callout"} data-tone="error" role="alert">
      {error}
    </p>
  );
}
