// Answers what core asks for `dbt deps`. Which files make a package, and which version, is core's business.
import type { GitHubAnswer, GitHubRequest } from "../boundary.js";
import { messageOf } from "../errors.js";
import type { OnProgress } from "../files/find.js";
import { toContent } from "../scenario/bytes.js";
import { GitHubClient, type Hosts } from "./client.js";

/** It may lose or refuse anything, and then the answer is fetched again. */
export interface AnswerCache {
  get(key: string): Promise<string | undefined>;
  set(key: string, text: string): Promise<void>;
}

export interface PackageSource {
  hosts: Hosts;
  cache: AnswerCache;
}

export async function fetchAnswers(
  requests: GitHubRequest[],
  { hosts, cache }: PackageSource,
  { stopped, onProgress }: { stopped?: AbortSignal; onProgress?: OnProgress } = {},
): Promise<Record<string, GitHubAnswer>> {
  const client = new GitHubClient(hosts, stopped);
  async function answer(request: GitHubRequest): Promise<GitHubAnswer> {
    const key = `${hosts.api} ${request.key}`;
    const kept = await cache.get(key).catch(() => undefined);
    if (kept !== undefined && request.lasting) return { found: kept };
    try {
      const found = await ask(client, request);
      if (found === undefined) return "absent";
      await cache.set(key, found).catch(() => {});
      return { found };
    } catch (error) {
      // With no network, the last list of versions is better than none.
      return kept === undefined ? { failed: messageOf(error) } : { found: kept };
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
