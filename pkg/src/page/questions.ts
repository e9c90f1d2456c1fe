// Core's read-only methods are told apart by their last parameters, so a new one reaches the page with no line here.
import type { Moment, Project, Warehouse } from "../boundary.js";

type Method = (...args: never[]) => unknown;
type Call<F extends Method, Args> = { args: Args; answer: ReturnType<F> };

type Question<F> = F extends Method
  ? Required<Parameters<F>> extends [...infer Args, Moment]
    ? Call<F, Args>
    : Required<Parameters<F>> extends [...infer Args, Moment, infer Last]
      ? null extends Last
        ? Call<F, Args>
        : never
      : never
  : never;

type Inspection<F> = F extends Method
  ? Required<Parameters<F>> extends [...infer Args, Moment, Warehouse | null]
    ? Call<F, Args>
    : never
  : never;

type Possible<Calls> = { [Name in keyof Calls as [Calls[Name]] extends [never] ? never : Name]: Calls[Name] };

/** Those that end in a moment, or in a moment and an optional warehouse. The language worker answers them. */
export type Questions = Possible<{ [Name in keyof Project]: Question<Project[Name]> }>;
/** Those that end in a moment and a warehouse. The run worker answers them. */
export type Inspections = Possible<{ [Name in keyof Project]: Inspection<Project[Name]> }>;

export function callByName(project: Project, name: string, args: unknown[]): unknown {
  return Reflect.apply(Reflect.get(project, name), project, args);
}
