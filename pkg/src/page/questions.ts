// Core's read-only methods are told apart by their last parameters, so a new one reaches the page with no line here.
import type { Moment, Project, Warehouse } from "../boundary.js";

type Ending<Tail extends unknown[]> = {
  [Name in keyof Project as Project[Name] extends (...args: infer Args) => unknown
    ? Args extends [...unknown[], ...Tail]
      ? Name
      : never
    : never]: Project[Name] extends (...args: infer Args) => infer Answer
    ? { args: Args extends [...infer Head, ...Tail] ? Head : never; answer: Answer }
    : never;
};

/** Answered by the language worker, which has no warehouse. */
export type Questions = Ending<[Moment]>;
/** Answered by the run worker. */
export type Inspections = Ending<[Moment, Warehouse]>;

export function callByName(project: Project, name: string, args: unknown[]): unknown {
  return Reflect.apply(Reflect.get(project, name), project, args);
}
