import type { WarehouseGuess } from "dabble/page";
import { useEffect, useState } from "react";
import { session } from "../playground";

/** Reading a whole project takes a moment, and a log can have many errors that each ask. */
const guesses = new WeakMap<object, Promise<WarehouseGuess | null>>();

export function guessForProject(): Promise<WarehouseGuess | null> {
  const { files } = session.snapshot();
  const guess = guesses.get(files) ?? session.ask("guessWarehouse", undefined);
  guesses.set(files, guess);
  return guess;
}

/** The answer of `guess`, which is asked again when `subject` changes. Null for no guess, and undefined until then. */
export function useGuess<Subject>(subject: Subject, guess: (subject: Subject) => Promise<WarehouseGuess | null>) {
  const [answer, setAnswer] = useState<{ subject: Subject; guess: WarehouseGuess | null }>();
  useEffect(() => {
    let isWanted = true;
    const show = (found: WarehouseGuess | null) => isWanted && setAnswer({ subject, guess: found });
    guess(subject).then(show, () => show(null));
    return () => {
      isWanted = false;
    };
  }, [subject, guess]);
  return answer && answer.subject === subject ? answer.guess : undefined;
}
