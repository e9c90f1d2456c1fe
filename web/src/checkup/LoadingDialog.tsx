import type { LoadAnswers, LoadQuestion } from "dabble/page";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { ErrorNote } from "../ui/ErrorNote";
import { count } from "../ui/format";
import { FilePreview, FileSettings } from "./FilePreview";
import { showFixDialog, useFixState } from "./fixes";
import { cancelLoading, confirmLoading, correct, type Loading, undoCorrection, useLoading } from "./loading";
import "./checkup.css";

/** Shows a file before it is loaded. It also shows an error from loading or fixing, and a question about a seed. */
export function LoadingDialog() {
  const loading = useLoading((state) => state.loading);
  const dialog = useFixState((state) => state.dialog);
  if (loading) return <FileDialog loading={loading} />;
  if (!dialog) return null;
  return (
    <Dialog title={dialog.title} onClose={() => showFixDialog(undefined)}>
      {"message" in dialog ? <Problem {...dialog} /> : <Question question={dialog.question} onAnswer={dialog.answer} />}
    </Dialog>
  );
}

function FileDialog({ loading }: { loading: Loading }) {
  const { source, file, answers, earlier, plan, isReading } = loading;
  const { problem, question, preview, notes = [], steps } = plan ?? {};
  return (
    <Dialog title={`Load ${file.name} into ${source.split(".").slice(2).join(".")}`} wide onClose={cancelLoading}>
      <div className="file-loading" aria-busy={isReading}>
        {problem && <Problem {...problem} />}
        {question && <Question question={question} onAnswer={correct} />}
        {plan && <FileSettings loading={loading} />}
        {preview && <FilePreview preview={preview} answers={answers} />}
        {notes.length > 0 && (
          <ul className="file-notes" aria-label="Notes">
            {notes.map((note) => (
              <li key={note}>{note}</li>
            ))}
          </ul>
        )}
      </div>
      <div className="dialog-actions file-actions">
        <p className="muted" role="status">
          {isReading && "Reading the file…"}
        </p>
        {earlier.length > 0 && <Button onPress={undoCorrection}>Undo the last change</Button>}
        <Button onPress={cancelLoading}>Cancel</Button>
        <Button variant="primary" isDisabled={!steps} onPress={confirmLoading}>
          {steps && preview ? `Load ${count(preview.rowCount, "row")}` : "Load"}
        </Button>
      </div>
    </Dialog>
  );
}

function Problem({ message, hint }: { message: string; hint?: string }) {
  return (
    <>
      <ErrorNote error={message} />
      {hint && <p className="muted">{hint}</p>}
    </>
  );
}

function Question({ question, onAnswer }: { question: LoadQuestion; onAnswer: (answers: LoadAnswers) => void }) {
  return (
    <>
      <p>{question.text}</p>
      <div className="project-choices">
        {question.choices.map(({ label, example, answers }) => (
          // The second click of a double click would answer the next question.
          <button key={label} type="button" onClick={({ detail }) => detail < 2 && onAnswer(answers)}>
            <strong>{label}</strong> <code className="muted truncate">{example}</code>
          </button>
        ))}
      </div>
    </>
  );
}
