import type { TreeRow } from "../ui/Tree";

/** A row's key is its path; a folder's ends in a slash. */
export const isFolder = (path: string): boolean => path.endsWith("/");

export interface Folder {
  folders: Map<string, Folder>;
  files: string[];
}

export function buildTree(paths: Iterable<string>): Folder {
  const root: Folder = { folders: new Map(), files: [] };
  for (const path of paths) {
    const names = path.split("/");
    const file = names.pop() ?? "";
    let folder = root;
    for (const name of names) {
      const child = folder.folders.get(name) ?? { folders: new Map(), files: [] };
      folder.folders.set(name, child);
      folder = child;
    }
    folder.files.push(file);
  }
  return root;
}

const byName = new Intl.Collator("en", { numeric: true }).compare;

/** The rows in view, folders first. */
export function flatten(folder: Folder, isOpen: (path: string) => boolean, prefix = "", depth = 0): TreeRow[] {
  const folders = [...folder.folders]
    .sort(([a], [b]) => byName(a, b))
    .flatMap(([label, child]) => {
      const key = `${prefix}${label}/`;
      const expanded = isOpen(key);
      return [{ key, label, depth, expanded }, ...(expanded ? flatten(child, isOpen, key, depth + 1) : [])];
    });
  return [...folders, ...folder.files.toSorted(byName).map((label) => ({ key: prefix + label, label, depth }))];
}

/** "a/b/c.sql" gives "a/" and "a/b/". */
export const foldersAbove = (path: string): string[] =>
  [...path.matchAll(/\//g)].map((slash) => path.slice(0, slash.index + 1));
