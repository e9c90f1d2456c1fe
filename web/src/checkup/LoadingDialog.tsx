import type { Convention } from "dabble/page";
import { Dialog } from "../ui/Dialog";
import { ErrorNote } from "../ui/ErrorNote";
import { interrupt, useLoading } from "./loading";

const CONVENTIONS: Record<Convention, string> = {
  decimalPoint: "Decimal point",
  decimalComma: "Decimal comma",
  dayFirst: "Day first",
  monthFirst: "Month first",
  dateSerial: "A spreadsheet’s date",
  plainNumber: "A number",
};

/** Why a file was refused, or the question that it leaves open. */
export function LoadingDialog() {
  const interruption = useLoading((loading) => loading.interruption);
  if (!interruption) return null;
  const close = () => interrupt(undefined);
  if ("message" in interruption) {
    return (
      <Dialog title={interruption.title} onClose={close}>
        <ErrorNote error={interruption.message} />
        {interruption.hint && <p className="muted">{interruption.hint}</p>}
      </Dialog>
    );
  }
  const { column, line, cell, readings } = interruption.question;
  return (
    <Dialog title={interruption.title} onClose={close}>
      <p>
        On line {line}, <code>{column}</code> is <code>{cell}</code>. Nothing in the file tells which is meant.
      </p>
      <div className="project-choices">
        {readings.map(([convention, reading]) => (
          <button key={convention} type="button" onClick={() => interruption.answer(convention)}>
            <strong>{CONVENTIONS[convention]}</strong> <code className="muted">{reading}</code>
          </button>
        ))}
      </div>
    </Dialog>
  );
}
