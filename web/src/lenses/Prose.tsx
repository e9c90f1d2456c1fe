/** A message from core. Text between backticks is shown as code. */
export function Prose({ text }: { text: string }) {
  return text.split("`").map((part, place) => (place % 2 ? <code key={place}>{part}</code> : part));
}
