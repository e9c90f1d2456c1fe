import type { ColumnAnswers, LoadAnswers, LoadColumn, LoadPreview } from "dabble/page";
import type { ComponentProps } from "react";
import { Button } from "../ui/Button";
import { correct, type Loading } from "./loading";
import "../ui/small-table.css";

/** The type names that core accepts, each with its label in the list. */
const TYPES = {
  varchar: "Text",
  bigint: "Whole number",
  numeric: "Exact number",
  double: "Float",
  boolean: "True or false",
  date: "Date",
  timestamp: "Date and time",
  timestamptz: "Date and time with zone",
  time: "Time",
};

/**
 * The settings of a whole CSV file. They stay visible when the file is refused, because one of them may be the cause.
 */
export function FileSettings({ loading: { file, answers, plan } }: { loading: Loading }) {
  const headerLine = answers.headerLine ?? plan?.preview?.headerLine;
  const isCsv = plan?.preview ? headerLine !== undefined : /\.(csv|tsv|txt)$/i.test(file.name);
  if (!isCsv) return null;
  // A different header has different columns, so the answers about the old columns are dropped.
  const moveHeader = (change: LoadAnswers) => correct({ ...answers, columns: {}, ...change });
  return (
    <div className="file-settings">
      <Setting
        label="Separator"
        value={answers.delimiter}
        options={{ ",": "Comma", ";": "Semicolon", "\t": "Tab", "|": "Bar" }}
        onChange={(delimiter) => moveHeader({ delimiter })}
      />
      <label className="field" htmlFor="header-line">
        Header line (0 for none)
        <ConfirmedInput
          id="header-line"
          inputMode="numeric"
          value={String(headerLine ?? "")}
          onConfirm={(line) => moveHeader({ headerLine: /^\d{1,9}$/.test(line) ? Number(line) : undefined })}
        />
      </label>
      <Setting
        label="Decimal mark"
        value={answers.decimalMark}
        options={{ ".": "Point: 1,234.5", ",": "Comma: 1.234,5" }}
        onChange={(decimalMark) => correct({ ...answers, decimalMark })}
      />
      <Setting
        label="Dates"
        value={answers.dateOrder}
        options={{ dmy: "Day first", mdy: "Month first", ymd: "Year first" }}
        onChange={(dateOrder) => correct({ ...answers, dateOrder })}
      />
    </div>
  );
}

interface SettingProps<Value extends string> {
  label: string;
  value: Value | undefined;
  options: Record<Value, string>;
  onChange: (value: Value | undefined) => void;
}

function Setting<Value extends string>({ label, value, options, onChange }: SettingProps<Value>) {
  return (
    <label className="field">
      {label}
      <select
        className="input"
        value={value ?? ""}
        onChange={({ target }) => onChange((target.value as Value) || undefined)}
      >
        <option value="">From the file</option>
        <Options options={options} />
      </select>
    </label>
  );
}

function Options({ options }: { options: Record<string, string> }) {
  return Object.entries(options).map(([value, name]) => (
    <option key={value} value={value}>
      {name}
    </option>
  ));
}

/** Reports its text on Enter or when it is left, since each report reads the whole file again. */
function ConfirmedInput({
  value,
  onConfirm,
  ...props
}: { value: string; onConfirm: (text: string) => void } & ComponentProps<"input">) {
  return (
    <input
      {...props}
      key={value}
      className="input"
      defaultValue={value}
      autoComplete="off"
      spellCheck={false}
      onBlur={({ target }) => target.value !== value && onConfirm(target.value.trim())}
      onKeyDown={({ key, currentTarget }) =>
        key === "Enter" && currentTarget.closest<HTMLElement>("[role=dialog]")?.focus()
      }
    />
  );
}

/** The table that the file would give. Its names and types can be changed, and lines that were left out taken back. */
export function FilePreview({ preview, answers }: { preview: LoadPreview; answers: LoadAnswers }) {
  const { columns, firstRows, leftOut, missingColumns } = preview;
  const keep = (line: number) =>
    correct({
      ...answers,
      keepLines: [...(answers.keepLines ?? []), line],
      skipLines: answers.skipLines?.filter((other) => other !== line) ?? [],
    });
  return (
    <>
      {missingColumns.length > 0 && (
        <p className="callout" data-tone="warning">
          The file lacks {missingColumns.join(", ")}. If the file has that column under another name, type the right
          name above the column.
        </p>
      )}
      <div className="small-table file-preview">
        <table aria-label="First rows">
          <thead>
            <tr>
              {columns.map((column) => (
                <ColumnHead key={column.nameInFile} column={column} answers={answers} />
              ))}
            </tr>
          </thead>
          <tbody>
            {firstRows.map((row, index) => (
              <tr key={index}>
                {row.map((cell, column) => (
                  <td key={column} title={cell ?? undefined}>
                    {cell ?? <i className="muted">NULL</i>}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {leftOut.length > 0 && (
        <ul className="checkup-list" aria-label="Lines that are left out">
          {leftOut.map(({ line, text }) => (
            <li key={line} className="checkup-row">
              <p>
                Line {line} is left out: <code>{text}</code>
              </p>
              <Button size="small" onPress={() => keep(line)}>
                Keep line {line}
              </Button>
            </li>
          ))}
        </ul>
      )}
    </>
  );
}

function ColumnHead({ column: { name, nameInFile, type }, answers }: { column: LoadColumn; answers: LoadAnswers }) {
  const own = answers.columns?.[nameInFile];
  const change = (change: ColumnAnswers) =>
    correct({ ...answers, columns: { ...answers.columns, [nameInFile]: { ...own, ...change } } });
  return (
    <th scope="col">
      <ConfirmedInput aria-label={`Name of ${nameInFile}`} value={name} onConfirm={(name) => change({ name })} />
      <select
        className="input"
        aria-label={`Type of ${nameInFile}`}
        value=""
        onChange={({ target }) => change({ type: target.value === "auto" ? undefined : target.value })}
      >
        <option value="" hidden>
          {type}
        </option>
        <Options options={{ auto: "As declared, or from the file", ...TYPES }} />
      </select>
    </th>
  );
}
