import type { Scenario } from "../scenario/types.js";

/** A line for each file and each value of an environment variable that a scenario holds, at any step. */
export function contentsOf({ files, env = {}, steps }: Scenario): { files: string[]; variables: string[] } {
  const writes = steps.flatMap((step) => ("write" in step ? Object.entries(step.write) : []));
  const isDeleted = new Map(writes.map(([path, content]) => [path, content === null]));
  const written = writes.flatMap(([path, content]) => (content === null ? [] : [path]));
  const paths = [...new Set([...Object.keys(files), ...written])].sort();
  const values = [env, ...steps.map((step) => ("env" in step ? step.env : {}))].flatMap(Object.entries);
  return {
    files: paths.map((path) => (isDeleted.get(path) ? `${path} (deleted after a step read it)` : path)),
    variables: values.flatMap(([name, value]) => (value === null ? [] : [`${name}=${value}`])),
  };
}
