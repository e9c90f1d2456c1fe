import type { Relation } from "dabble/page";
import { session, watchSession } from "../playground";
import { errorText } from "../ui/format";
import { coalesced, workspaceStore } from "./store";

/** The warehouse's relations; undefined until DuckDB has first answered. */
export const useCatalog = workspaceStore<{ relations?: Relation[]; error?: string }>(() => ({}));

// A database whose name DuckDB reserves, such as `main`, is stored with a space at its end.
export const relationKey = ({ database, schema, name }: Relation): string => `${database.trimEnd()}.${schema}.${name}`;

watchSession(
  (state) => state.warehouseRevision,
  coalesced(async () => {
    const { opened } = session.snapshot();
    const answer = await session.catalog().then(
      (relations) => ({ relations, error: undefined }),
      (error) => ({ error: errorText(error) }),
    );
    if (opened === session.snapshot().opened) useCatalog.setState(answer);
  }),
);

/** A relation as dbt writes it into SQL, without the quotes of any warehouse. */
export const withoutQuotes = (name: string): string => name.replace(/["`]/g, "");
