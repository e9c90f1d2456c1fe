/** Whether a path stays inside the project, on every system that an export may be unpacked on. */
export function isProjectPath(path: string): boolean {
  return path !== "__proto__" && !/[\p{Cc}\\]|^[a-z]:|(?:^|\/)\.{0,2}(?:\/|$)/iu.test(path);
}

export function checkPaths(files: Record<string, unknown>): void {
  const bad = Object.keys(files).find((path) => !isProjectPath(path));
  if (bad !== undefined) throw new Error(`${JSON.stringify(bad)} is not a path inside the project, like models/a.sql.`);
}
