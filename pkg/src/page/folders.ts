import { type FoundProject, findProjects, isUnwanted, type OnProgress, readInBatches } from "../files/find.js";
import { readZip } from "../files/zip.js";

/** The dbt projects among the files of an `<input webkitdirectory>`. */
export function readFolder(files: Iterable<File>, onProgress?: OnProgress): Promise<FoundProject[]> {
  return readFiles(
    Array.from(files, (file) => ({ path: file.webkitRelativePath || file.name, file })),
    onProgress,
  );
}

/**
 * The dbt projects in a dropped folder, zip or scenario file. Call it during the drop event, while `items` is valid.
 */
export async function readDrop(items: DataTransferItemList, onProgress?: OnProgress): Promise<FoundProject[]> {
  const dropped = Array.from(items).filter(({ kind }) => kind === "file");
  const entries = dropped.flatMap((item) => item.webkitGetAsEntry() ?? []);
  const only = dropped.length === 1 && !entries[0]?.isDirectory ? dropped[0]?.getAsFile() : undefined;
  if (only && /\.ya?ml$/i.test(only.name) && only.name !== "dbt_project.yml") {
    const scenario = await readScenarioFile(only);
    return [{ name: scenario.title ?? only.name, root: "", scenario }];
  }
  if (only && /\.zip$/i.test(only.name)) return readZip(only, onProgress);
  if (only && /\.(csv|tsv|json|parquet|xlsx?)$/i.test(only.name)) {
    throw new Error(`${only.name} is data, not a project. Drop it on a source, in the DAG or in the Checkup tab.`);
  }
  return readFiles(await walk(entries), onProgress);
}

export async function readScenarioFile(file: File): Promise<FoundProject["scenario"]> {
  const { parseScenario } = await import("../scenario/yaml.js");
  const scenario = parseScenario(await file.text());
  return { ...scenario, title: scenario.title ?? file.name.replace(/\.ya?ml$/i, "") };
}

interface FileWithPath {
  path: string;
  file: File;
}

function readFiles(files: FileWithPath[], onProgress?: OnProgress): Promise<FoundProject[]> {
  const read = async ({ file }: FileWithPath) => new Uint8Array(await file.arrayBuffer());
  const listed = files.map((each) => ({ ...each, size: each.file.size }));
  return findProjects(listed, (wanted) => readInBatches(wanted, read, onProgress));
}

async function walk(entries: FileSystemEntry[]): Promise<FileWithPath[]> {
  const names = entries.map(({ name }) => name);
  const found = entries.map(async (entry): Promise<FileWithPath[]> => {
    if (entry.isDirectory) {
      return isUnwanted(entry.name, names) ? [] : walk(await list(entry as FileSystemDirectoryEntry));
    }
    const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    return [{ path: entry.fullPath, file }];
  });
  return (await Promise.all(found)).flat();
}

/** A reader gives its entries a hundred at a time, and then none. */
async function list(folder: FileSystemDirectoryEntry): Promise<FileSystemEntry[]> {
  const reader = folder.createReader();
  const entries: FileSystemEntry[] = [];
  for (;;) {
    const more = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (more.length === 0) return entries;
    entries.push(...more);
  }
}
