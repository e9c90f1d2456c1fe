const MB = 1_000_000;

/** docs/limits.md states these. */
export const LIMITS = {
  /** Of a project's files, once unpacked. */
  projectBytes: 500 * MB,
  projectFiles: 100_000,
  /** Of a file that is dropped on a source. */
  dataFileBytes: 50 * MB,
  /** Of DuckDB's tables and working memory. wasm has 4 GB in all, and running out of that is a crash. */
  warehouseBytes: 2500 * MB,
  /** Of a project that is opened from GitHub, where each is a request. */
  gitHubFiles: 5000,
  /** Of a link's scenario, once inflated. */
  linkBytes: 20 * MB,
  /** Longer links are cut by chat programs and mail. */
  comfortableLink: 8000,
  steps: 10_000,
  /** Of lesson.md. */
  lessonCharacters: 100_000,
};

export const megabytes = (bytes: number): string => `${bytes / MB} MB`;
