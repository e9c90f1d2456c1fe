import { useEffect, useRef, useState } from "react";
import { useSession } from "../playground";
import { coalesced } from "../state/store";
import { errorText } from "../ui/format";

export interface Inspection<Answer> {
  /** The last answer, which stays in view while a newer one is worked out. */
  answer?: Answer;
  error?: string;
  pending: boolean;
  retry: () => void;
}

type Ask<Answer> = (() => Promise<Answer>) | undefined;

/**
 * Asks again whenever `inputs`, the project or the warehouse change. Questions never overlap or pile up.
 * A costly one can wait until changes have rested for `rest` milliseconds, or for as long as that is Infinity.
 */
export function useInspection<Answer>(ask: Ask<Answer>, inputs: readonly unknown[], rest = 0): Inspection<Answer> {
  const world = useSession(({ opened, revision, warehouseRevision }) => [opened, revision, warehouseRevision].join());
  const [tries, setTries] = useState(0);
  const key = JSON.stringify([world, tries, ask !== undefined, inputs]);
  const [settled, setSettled] = useState<{ key?: string; answer?: Answer; error?: string }>({});
  const wanted = useRef<{ key: string; ask: Ask<Answer> }>(undefined);
  const [refresh] = useState(() =>
    coalesced(async () => {
      if (!wanted.current) return;
      const { key, ask } = wanted.current;
      try {
        setSettled({ key, answer: await ask?.() });
      } catch (error) {
        setSettled({ key, error: errorText(error) });
      }
    }),
  );
  // The key stands for all that `ask` reads.
  useEffect(() => {
    if (rest === Infinity) return;
    const timer = setTimeout(() => {
      wanted.current = { key, ask };
      refresh();
    }, rest);
    return () => {
      clearTimeout(timer);
      wanted.current = undefined;
    };
  }, [key, rest]);
  return {
    answer: settled.answer,
    error: settled.error,
    pending: settled.key !== key,
    retry: () => setTries(tries + 1),
  };
}
