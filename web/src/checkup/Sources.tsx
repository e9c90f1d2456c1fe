import type { MissingFile, Relation, SourceTable } from "dabble/page";
import { Dices, FileUp } from "lucide-react";
import { useState } from "react";
import { FileTrigger } from "react-aria-components";
import { relationKey } from "../state/catalog";
import { Button } from "../ui/Button";
import { count } from "../ui/format";
import type { Findings } from "./checkup";
import { makeUpRows, useFixState } from "./fixes";
import { loadFile } from "./loading";

const PAGE = 30;
const DATA_FILES = [".csv", ".tsv", ".txt", ".json", ".jsonl", ".ndjson", ".parquet"];

export function Sources({
  findings: { sources, sourcesWithoutTable, sourceTables, missingPackages },
}: {
  findings: Findings;
}) {
  const [limit, setLimit] = useState(PAGE);
  const isMakingRows = useFixState((state) => state.isMakingRows);
  const mostReadFirst = sources.toSorted((a, b) => b.readers - a.readers);
  return (
    <>
      {sourcesWithoutTable.length > 0 && (
        <div className="checkup-row">
          <p className="muted">
            Drop a CSV on a source, here or in the DAG, or make up rows from the columns that the project declares and
            uses.{missingPackages && " Install the packages first, so that every model can be read."}
          </p>
          <Button size="small" icon={Dices} isDisabled={isMakingRows} onPress={() => makeUpRows()}>
            {isMakingRows ? "Making up rows…" : `Make up rows for ${count(sourcesWithoutTable.length, "source")}`}
          </Button>
        </div>
      )}
      <ul className="checkup-list">
        {mostReadFirst.slice(0, limit).map((source) => (
          <Source key={source.uniqueId} source={source} table={sourceTables.get(source.uniqueId)} />
        ))}
      </ul>
      {sources.length > limit && (
        <Button size="small" variant="quiet" onPress={() => setLimit(limit + PAGE)}>
          Show more
        </Button>
      )}
    </>
  );
}

function Source({ source: { uniqueId, name, readers }, table }: { source: SourceTable; table: Relation | undefined }) {
  const note = useFixState((state) => state.notes[uniqueId]);
  const holds = table?.rows === undefined ? "A view" : count(table.rows, "row");
  return (
    <li className="checkup-row" data-kind="source" data-id={uniqueId}>
      <div>
        <code>{name}</code>
        <p className="muted">
          {table ? holds : "No table"}, read by {count(readers, "model")}. {table && (table.madeUp ? "Made up." : note)}
        </p>
      </div>
      {(!table || table.madeUp) && <MakeUpButton id={uniqueId} name={name} again={table !== undefined} />}
      <LoadButton uniqueId={uniqueId} name={name} />
    </li>
  );
}

/** The made-up tables that SQL names without `source()`, and the made-up functions. */
export function OtherMadeUp({ tables, functions }: { tables: Relation[]; functions: string[] }) {
  return (
    <ul className="checkup-list">
      {tables.map(relationKey).map((name) => (
        <li key={name} className="checkup-row">
          <code>{name}</code>
          <MakeUpButton id={name} name={name} again />
        </li>
      ))}
      {functions.map((name) => (
        <li key={name}>
          <code>{name}</code> <span className="muted">always gives null.</span>
        </li>
      ))}
    </ul>
  );
}

function MakeUpButton({ id, name, again }: { id: string; name: string; again: boolean }) {
  const isMakingRows = useFixState((state) => state.isMakingRows);
  return (
    <Button
      size="small"
      variant="quiet"
      icon={Dices}
      aria-label={`Make up rows for ${name}`}
      isDisabled={isMakingRows}
      onPress={() => makeUpRows([id])}
    >
      {again ? "Again" : "Make up"}
    </Button>
  );
}

/** The files that sources read through `external_location`, and the project lacks. */
export function MissingFiles({ files }: { files: MissingFile[] }) {
  return (
    <ul className="checkup-list">
      {files.map(({ uniqueId, name, file, isRemote }) => (
        <li key={uniqueId} className="checkup-row" data-kind="source" data-id={uniqueId}>
          <div>
            <code>{name}</code>
            <p className="muted">
              It reads <code>{file}</code>,{" "}
              {isRemote
                ? "which SQL in Dabble cannot reach. Change its external_location to a path in the project, and drop the file here."
                : "which is not in the project. Drop the file here."}
            </p>
          </div>
          {!isRemote && <LoadButton uniqueId={uniqueId} name={name} />}
        </li>
      ))}
    </ul>
  );
}

function LoadButton({ uniqueId, name }: { uniqueId: string; name: string }) {
  return (
    <FileTrigger acceptedFileTypes={DATA_FILES} onSelect={(files) => files?.[0] && loadFile(uniqueId, files[0])}>
      <Button size="small" variant="quiet" icon={FileUp} aria-label={`Load a file into ${name}`}>
        Load a file
      </Button>
    </FileTrigger>
  );
}
