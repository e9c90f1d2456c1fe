import type { Diagnostic } from "dabble/page";
import { useEffect, useState } from "react";
import { session } from "../playground";
import { DiagnosticCard } from "../problems/DiagnosticCard";
import { usePreviewProblem } from "../state/diagnostics";
import { ErrorNote } from "../ui/ErrorNote";
import type { Previewed } from "./shown";

/** The errors that lie at a place in the SQL. A query that was stopped, or ran out of memory, must not run again. */
const HAS_A_PLACE = /^(Parser|Binder|Catalog|Conversion|Invalid Input|Out of Range|Not implemented) Error/;

/** Shows why a preview failed, and has the place underlined once core has found it. */
export function PreviewError({ previewed, error }: { previewed: Previewed; error: string }) {
  const [diagnostic, setDiagnostic] = useState<Diagnostic>();
  useEffect(() => {
    const { path, offset, view, files } = previewed;
    // After an edit, the SQL that failed is no longer what the files say.
    if (!HAS_A_PLACE.test(error) || session.snapshot().files !== files) return;
    let isShown = true;
    session.inspect("previewError", path, offset, view).then(
      (found) => {
        if (!isShown || !found) return;
        setDiagnostic(found);
        usePreviewProblem.setState({ problem: { ...found, files } });
      },
      // The error is in view as DuckDB gave it.
      () => {},
    );
    return () => {
      isShown = false;
    };
  }, [previewed, error]);
  return diagnostic ? <DiagnosticCard diagnostic={diagnostic} /> : <ErrorNote error={error} mono />;
}
