import { readdir, readFile, stat } from "node:fs/promises";
import path from "node:path";
import { type FoundProject, findProjects, isUnwanted, type Listed, readInBatches } from "../files/find.js";
import { readZip } from "../files/zip.js";
import { decodeLink } from "../scenario/link.js";
import { LINK_FRAGMENT } from "../scenario/link-fragment.js";
import type { Scenario } from "../scenario/types.js";
import { parseScenario } from "../scenario/yaml.js";

/** The scenario in a link or YAML file, or one with no steps for the project in a folder or zip. */
export async function openSource(source: string): Promise<Scenario> {
  const found = await stat(source).catch(() => undefined);
  if (!found) {
    if (LINK_FRAGMENT.test(source) || /^https?:/.test(source)) return decodeLink(source);
    throw new Error(`There is no file or folder named ${source}.`);
  }
  if (found.isDirectory()) return only(await readFolder(path.resolve(source)));
  if (/\.zip$/i.test(source)) return only(await readZip(await readFile(source)));
  return parseScenario(await readFile(source, "utf8"));
}

function only([first, second, ...more]: FoundProject[]): Scenario {
  // Projects inside the first, such as its integration tests, are no rivals to it.
  const rivals = [second, ...more].filter((other) => other && first?.root && !other.root.startsWith(`${first.root}/`));
  if (first && rivals.length === 0) return first.scenario;
  const roots = [first, ...rivals].map((project) => project?.root);
  throw new Error(`There are several dbt projects here. Name one of them: ${roots.join(", ")}`);
}

async function readFolder(folder: string): Promise<FoundProject[]> {
  const listed = await walk(folder, path.basename(folder));
  return findProjects(listed, (wanted) => readInBatches(wanted, ({ file }) => readFile(file)));
}

/** Symbolic links are not followed: one could bring any file of the machine into a link. */
async function walk(folder: string, shownAs: string): Promise<(Listed & { file: string })[]> {
  const entries = await readdir(folder, { withFileTypes: true });
  const names = entries.map(({ name }) => name);
  const found = entries.map(async (entry) => {
    const [file, shown] = [path.join(folder, entry.name), `${shownAs}/${entry.name}`];
    if (entry.isDirectory()) return isUnwanted(entry.name, names) ? [] : walk(file, shown);
    return entry.isFile() ? [{ path: shown, file, size: (await stat(file)).size }] : [];
  });
  return (await Promise.all(found)).flat();
}
