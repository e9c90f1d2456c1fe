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
 * Asks again whenever `inputs`, the project or the warehouse change. Only one question runs at a time. A slow question
 * can wait until nothing has changed for `delay` milliseconds. While `delay` is Infinity, nothing is asked.
 */
export function useInspection<Answer>(ask: Ask<Answer>, inputs: readonly unknown[], delay = 0): Inspection<Answer> {
  const revisions = useSession(({ opened, revision, warehouseRevision }) =>
    [opened, revision, warehouseRevision].join(),
  );
  const [tries, setTries] = useState(0);
  const key = JSON.stringify([revisions, tries, ask !== undefined, inputs]);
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
    if (delay === Infinity) return;
    const timer = setTimeout(() => {
      wanted.current = { key, ask };
      refresh();
    }, delay);
    return () => {
      clearTimeout(timer);
      wanted.current = undefined;
    };
  }, [key, delay]);
  return {
    answer: settled.answer,
    error: settled.error,
    pending: settled.key !== key,
    retry: () => setTries(tries + 1),
  };
}
