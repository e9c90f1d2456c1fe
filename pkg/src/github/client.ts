// Reads public repositories from the two GitHub hosts that accept requests from other sites. Its archive host does not.
import * as z from "zod/mini";
import type { ListedFile } from "../files/find.js";
import { isProjectPath } from "../files/paths.js";

export interface Hosts {
  api: string;
  raw: string;
}

/** index.html's policy allows these, and no others. */
export const GITHUB: Hosts = { api: "https://api.github.com", raw: "https://raw.githubusercontent.com" };

const AT_ONCE = 8;
const PATIENCE_SECONDS = 120;
/** The wait before each retry of a request that might succeed next time. */
const RETRY_SECONDS = [0.25, 0.75, 2];
/** The longest wait that GitHub may ask for. If it asks for a longer one, the request fails and the user is told. */
const MAX_RETRY_AFTER_SECONDS = 10;
/** The HTTP statuses for: not found, an empty repository, and no such commit. */
const ABSENT = [404, 409, 422];
const SYMBOLIC_LINK = "120000";

const text = z.string();
const FOLDER = z.array(z.object({ name: text }));
const TREE = z.object({
  truncated: z.boolean(),
  tree: z.array(z.object({ path: text, mode: text, type: text, sha: text, size: z.optional(z.number()) })),
});

/** Each method gives undefined for what is not there, and throws an Error that is fit to show. No credential is sent. */
export class GitHubClient {
  readonly #hosts: Hosts;
  readonly #stopped: AbortSignal[];
  readonly #lanes: Promise<unknown>[] = Array.from({ length: AT_ONCE }, () => Promise.resolve());
  /** No more requests go to a host that has failed, which is what GitHub asks of a client that it has limited. */
  readonly #failures = new Map<string, Error>();
  readonly #listings = new Map<string, Promise<Uint8Array | undefined>>();

  constructor(hosts: Hosts, stopped?: AbortSignal) {
    this.#hosts = hosts;
    this.#stopped = stopped ? [stopped] : [];
  }

  async commit(repository: string, revision: string): Promise<string | undefined> {
    const path = encode("repos", repository, "commits", revision);
    const bytes = await this.#get(this.#hosts.api, path, "application/vnd.github.sha");
    return bytes && expect(text.check(z.regex(/^[0-9a-f]{40}$/)), () => new TextDecoder().decode(bytes).trim());
  }

  /** GitHub lists up to 1,000 names, with no further page. */
  async folder(repository: string, revision: string, folder: string): Promise<string[] | undefined> {
    const path = `${encode("repos", repository, "contents", folder)}?ref=${encodeURIComponent(revision)}`;
    return (await this.#json(FOLDER, path))?.map(({ name }) => name);
  }

  /** Every file below `folder`, which is empty or ends in a slash, with its path from there. */
  async tree(repository: string, revision: string, folder = ""): Promise<ListedFile[] | undefined> {
    const path = encode("repos", repository, "git/trees", revision);
    const whole = await this.#json(TREE, `${path}?recursive=1`);
    if (!whole?.truncated) {
      return whole?.tree
        .filter(({ type, mode, path }) => type === "blob" && mode !== SYMBOLIC_LINK && path.startsWith(folder))
        .map(({ path, size = 0 }) => ({ path: path.slice(folder.length), size }))
        .filter(({ path }) => isProjectPath(path));
    }
    // Past 100,000 entries or 7 MB there is no next page. A folder further down may fit.
    const [first, ...rest] = folder.split("/");
    if (!first) throw new Error(`${repository} is too large for GitHub to list at once. Name the project's folder.`);
    const below = (await this.#json(TREE, path))?.tree.find((entry) => entry.path === first && entry.type === "tree");
    return below ? this.tree(repository, below.sha, rest.join("/")) : [];
  }

  file(repository: string, revision: string, path: string): Promise<Uint8Array | undefined> {
    return this.#get(this.#hosts.raw, encode(repository, revision, path));
  }

  async #json<T>(schema: z.ZodMiniType<T>, path: string): Promise<T | undefined> {
    const listing = this.#listings.get(path) ?? this.#get(this.#hosts.api, path, "application/vnd.github+json");
    this.#listings.set(path, listing);
    const bytes = await listing;
    return bytes && expect(schema, () => JSON.parse(new TextDecoder().decode(bytes)));
  }

  #get(host: string, path: string, accept = "*/*"): Promise<Uint8Array | undefined> {
    const answer = Promise.resolve(this.#lanes.shift()).then(() => {
      const failure = this.#failures.get(host);
      return failure ? Promise.reject(failure) : this.#request(`${host}/${path}`, accept);
    });
    this.#lanes.push(answer.catch((error) => this.#failures.set(host, error)));
    return answer;
  }

  async #request(url: string, accept: string): Promise<Uint8Array | undefined> {
    // The one time limit holds for all the tries together.
    const signal = AbortSignal.any([AbortSignal.timeout(PATIENCE_SECONDS * 1000), ...this.#stopped]);
    // Accept is one of the few headers that need no preflight.
    const options: RequestInit = { signal, headers: { accept }, credentials: "omit", referrerPolicy: "no-referrer" };
    for (let tries = 0; ; tries++) {
      let seconds = RETRY_SECONDS[tries];
      let failure: Error;
      try {
        const response = await fetch(url, options);
        const bytes = new Uint8Array(await response.arrayBuffer());
        if (response.ok) return bytes;
        if (ABSENT.includes(response.status)) return undefined;
        failure = new Error(explain(response));
        seconds &&= secondsBeforeRetry(response, seconds);
      } catch (cause) {
        failure = new Error("GitHub could not be reached.", { cause });
      }
      if (seconds === undefined || signal.aborted) throw failure;
      await new Promise((resolve) => setTimeout(resolve, seconds * 1000));
    }
  }
}

/** Undefined if another try soon would get the same answer. */
function secondsBeforeRetry({ status, headers }: Response, usual: number): number | undefined {
  const asked = Number.parseInt(headers.get("retry-after") ?? "", 10);
  if (Number.isNaN(asked)) return status >= 500 || status === 408 ? usual : undefined;
  return asked <= MAX_RETRY_AFTER_SECONDS ? Math.max(asked, usual) : undefined;
}

function explain({ status, headers }: Response): string {
  if (status !== 403 && status !== 429) return `GitHub answered with HTTP ${status}.`;
  const isSpent = headers.get("x-ratelimit-remaining") === "0";
  const untilReset = isSpent ? Number(headers.get("x-ratelimit-reset")) - Date.now() / 1000 : 0;
  const minutes = Math.max(1, Math.ceil((Number(headers.get("retry-after")) || untilReset) / 60));
  const cause = isSpent
    ? "This network has used up the 60 requests an hour that GitHub allows it."
    : `GitHub is refusing requests from this network (HTTP ${status}).`;
  return `${cause} Try again in ${minutes === 1 ? "a minute" : `${minutes} minutes`}.`;
}

/** A URL would resolve `..`, and so name some other resource. */
function encode(...pieces: string[]): string {
  const bad = pieces.find((piece) => !isProjectPath(piece));
  if (bad !== undefined) throw new Error(`${JSON.stringify(bad)} cannot be the name of anything on GitHub.`);
  return pieces.join("/").split("/").map(encodeURIComponent).join("/");
}

function expect<T>(schema: z.ZodMiniType<T>, read: () => unknown): T {
  try {
    return schema.parse(read());
  } catch (cause) {
    throw new Error("The answer was not one of GitHub's. A proxy or a sign-in page may be in the way.", { cause });
  }
}
