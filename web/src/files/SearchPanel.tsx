import { useDeferredValue, useMemo, useState } from "react";
import { useSession } from "../playground";
import { workspaceStore } from "../state/store";
import { openFile } from "../state/tabs";
import { baseName, count, folderOf } from "../ui/format";
import { FileIcon } from "../ui/icons";
import { Tree, type TreeRow, toggled } from "../ui/Tree";
import { type Match, MOST_RESULTS, searchFiles } from "./search";

export const SEARCH_BOX = "search-box";

const useQuery = workspaceStore(() => ({ query: "" }));

type Row = TreeRow & { path: string; match?: Match };

export function SearchPanel() {
  const { query } = useQuery();
  const files = useDeferredValue(useSession((state) => state.files));
  const [focused, setFocused] = useState<string>();
  const [folded, setFolded] = useState<ReadonlySet<string>>(new Set());
  const { found, cut } = useMemo(() => (query ? searchFiles(files, query) : { found: [], cut: false }), [files, query]);

  const rows = found.flatMap(({ path, matches }): Row[] => {
    const expanded = matches.length > 0 ? !folded.has(path) : undefined;
    const lines = (expanded ? matches : []).map((match) => ({
      key: `${path}:${match.from}`,
      label: `${match.before}${match.text}${match.after} on line ${match.line}`,
      depth: 1,
      path,
      match,
    }));
    return [{ key: path, label: `${baseName(path)} ${folderOf(path)}`, depth: 0, expanded, path }, ...lines];
  });
  const total = found.reduce((sum, { matches }) => sum + matches.length, 0);
  const summary = cut
    ? `The first ${MOST_RESULTS} results`
    : found.length > 0
      ? `${count(found.length, "file")}, ${count(total, "result")}`
      : "Nothing found";
  const onOpen = ({ path, match }: Row) => openFile(path, match ? { from: match.from, to: match.to } : "focus");

  return (
    <>
      <div className="search-bar">
        <input
          id={SEARCH_BOX}
          className="input"
          type="search"
          aria-label="Search files"
          placeholder="File name or text"
          spellCheck={false}
          autoComplete="off"
          value={query}
          onFocus={(event) => event.target.select()}
          onChange={(event) => useQuery.setState({ query: event.target.value })}
          onKeyDown={(event) => event.key === "Enter" && rows[0] && onOpen(rows[0])}
        />
        <p className="muted" role="status">
          {query && summary}
        </p>
      </div>
      {rows.length > 0 && (
        <Tree
          label="Search results"
          rows={rows}
          focused={focused}
          current={focused}
          onFocus={setFocused}
          onToggle={({ path }) => setFolded(toggled(folded, path))}
          onOpen={onOpen}
        >
          {({ path, match }) =>
            match ? (
              <code className="truncate search-line">
                {match.before}
                <mark>{match.text}</mark>
                {match.after}
              </code>
            ) : (
              <>
                <FileIcon path={path} />
                <span className="truncate" title={path}>
                  {baseName(path)} <small className="muted">{folderOf(path)}</small>
                </span>
              </>
            )
          }
        </Tree>
      )}
    </>
  );
}
