/** Whether a path stays inside the project, on every system that an export may be unpacked on. */
export function isProjectPath(path: string): boolean {
  return path !== "__proto__" && !/[\p{Cc}\\]|^[a-z]:|(?:^|\/)\.{0,2}(?:\/|$)/iu.test(path);
}
