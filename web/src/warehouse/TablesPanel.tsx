import type { PartialRelation, Relation } from "dabble/page";
import { Database, Eye, Layers, Table2 } from "lucide-react";
import { useMemo, useState } from "react";
import { partialText, SampleBadge, usePartialRelations } from "../lenses/sample/SampleBadge";
import { relationKey, useCatalog } from "../state/catalog";
import { workspaceStore } from "../state/store";
import { Empty } from "../ui/Empty";
import { count, formatNumber } from "../ui/format";
import { Tree, type TreeRow, toggled } from "../ui/Tree";
import { showRelation, useShown } from "./shown";
import "./warehouse.css";

interface Row extends TreeRow {
  name: string;
  detail: string;
  relation?: Relation;
  partial?: PartialRelation;
}

/** The rows that the user has folded or unfolded. Schemas start unfolded, and tables start folded. */
const useToggledRows = workspaceStore<{ toggledRows: ReadonlySet<string> }>(() => ({ toggledRows: new Set() }));

function relationRows(relation: Relation, expanded: boolean): Row[] {
  const key = relationKey(relation);
  const { name, rows, columns } = relation;
  const detail = rows === undefined ? "view" : `${relation.madeUp ? "made up, " : ""}${formatNumber(rows)}`;
  const label = `${name} ${rows === undefined ? detail : count(rows, relation.madeUp ? "made-up row" : "row")} in ${relation.schema}`;
  const columnRows = (expanded ? columns : []).map(({ name, type }) => ({
    key: `${key}\n${name}`,
    label: `${name} ${type}`,
    depth: 2,
    name,
    detail: type.toLowerCase(),
  }));
  return [{ key, label, depth: 1, expanded, name, detail, relation }, ...columnRows];
}

function treeRows(relations: Relation[], toggledRows: ReadonlySet<string>): Row[] {
  const oneDatabase = relations.every(({ database }) => database === relations[0]?.database);
  const schemas = new Map<string, Relation[]>();
  for (const relation of relations) {
    const name = oneDatabase ? relation.schema : `${relation.database.trimEnd()}.${relation.schema}`;
    const members = schemas.get(name) ?? [];
    members.push(relation);
    schemas.set(name, members);
  }
  return [...schemas].flatMap(([name, members]) => {
    const expanded = !toggledRows.has(name);
    const below = expanded
      ? members.flatMap((member) => relationRows(member, toggledRows.has(relationKey(member))))
      : [];
    return [{ key: name, label: name, depth: 0, expanded, name, detail: "" }, ...below];
  });
}

export default function TablesPanel() {
  const { relations, error } = useCatalog();
  const { toggledRows } = useToggledRows();
  const current = useShown(({ shown }) => (shown?.kind === "relation" ? shown.key : undefined));
  const [focused, setFocused] = useState(current);
  const partials = usePartialRelations();
  const rows = useMemo(
    () =>
      treeRows(relations ?? [], toggledRows).map((row) => {
        const partial = partials.get(row.key.toLowerCase());
        return partial ? { ...row, partial, label: `${row.label}, ${partialText(partial)}` } : row;
      }),
    [relations, toggledRows, partials],
  );
  const toggle = (row: Row) => useToggledRows.setState({ toggledRows: toggled(toggledRows, row.key) });

  if (rows.length === 0) {
    return (
      <Empty icon={Database} title={relations ? "No tables yet" : "Waiting for DuckDB"}>
        {error ?? (relations && "Run dbt seed or dbt build, or create one in the SQL console.")}
      </Empty>
    );
  }
  return (
    <div className="stack tables">
      <Tree
        label="Tables"
        rows={rows}
        focused={focused}
        current={current}
        onFocus={setFocused}
        onToggle={toggle}
        onOpen={(row) => (row.relation ? showRelation(row.key) : row.depth === 0 && toggle(row))}
      >
        {({ name, detail, depth, relation, partial }) => {
          const Icon = depth === 0 ? Layers : relation?.kind === "view" ? Eye : Table2;
          return (
            <>
              {depth < 2 && <Icon className={depth === 0 ? "muted" : "table-icon"} aria-hidden />}
              <span className="truncate spacer" title={name} data-schema={depth === 0}>
                {name}
              </span>{" "}
              {partial && <SampleBadge partial={partial} />}
              <small className="truncate muted">{detail}</small>
            </>
          );
        }}
      </Tree>
    </div>
  );
}
