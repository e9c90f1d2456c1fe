// Answers core's requests for `dbt deps`. Core decides which files and which version make a package.
import type { GitHubAnswer, GitHubRequest } from "../boundary.js";
import { messageOf } from "../errors.js";
import type { OnProgress } from "../files/find.js";
import type { Answers } from "../needs.js";
import { toContent } from "../scenario/bytes.js";
import { BundledPackages, type ReadZip } from "./bundled.js";
import { GitHubClient, type Hosts } from "./client.js";

/** The cache may lose an entry or refuse to store one. The answer is then fetched again. */
export interface AnswerCache {
  get(key: string): Promise<string | undefined>;
  set(key: string, text: string): Promise<void>;
}

export interface PackageSource {
  hosts: Hosts;
  cache: AnswerCache;
  /** Of a package that the build took. */
  readZip: ReadZip;
}

interface FetchOptions {
  stopped?: AbortSignal;
  onProgress?: OnProgress;
  /** Awaited before GitHub or the cache is asked for anything. If it throws, only the build's own packages answer. */
  permit?: () => Promise<void>;
}

export async function fetchAnswers(
  requests: GitHubRequest[],
  { hosts, cache, readZip }: PackageSource,
  { stopped, onProgress, permit = async () => {} }: FetchOptions = {},
): Promise<Answers> {
  const client = new GitHubClient(hosts, stopped);
  const bundled = new BundledPackages(readZip);
  let permission: Promise<void> | undefined;

  async function answer(request: GitHubRequest): Promise<GitHubAnswer> {
    const own = await bundled.answer(request);
    if (own !== undefined && request.lasting) return { found: own };
    const key = `${hosts.api} ${request.key}`;
    let kept: string | undefined;
    try {
      permission ??= permit();
      await permission;
      kept = await cache.get(key).catch(() => undefined);
      if (kept !== undefined && request.lasting) return { found: kept };
      const found = await ask(client, request);
      if (found === undefined) return "absent";
      await cache.set(key, found).catch(() => {});
      return { found };
    } catch (error) {
      // With no network, the last list of versions is better than none. Core says where it relies on one.
      const stale = kept ?? own;
      return stale === undefined ? { failed: messageOf(error) } : { stale };
    }
  }
  let done = 0;
  const answers = requests.map(async (request) => {
    const answered = await answer(request);
    onProgress?.(++done, requests.length);
    return [request.key, answered] as const;
  });
  return Object.fromEntries(await Promise.all(answers));
}

async function ask(client: GitHubClient, request: GitHubRequest): Promise<string | undefined> {
  const { repository, revision, path } = request;
  switch (request.asks) {
    case "bundled":
      return undefined;
    case "commit":
      return client.commit(repository, revision);
    case "folder":
      return (await client.folder(repository, revision, path))?.join("\n");
    case "tree":
      return (await client.tree(repository, revision, path))?.map((file) => `${file.size} ${file.path}`).join("\n");
    case "file": {
      const bytes = await client.file(repository, revision, path);
      const content = bytes && toContent(bytes);
      if (content instanceof Uint8Array) throw new Error(`Its file ${path} is not UTF-8 text.`);
      return content;
    }
  }
}
