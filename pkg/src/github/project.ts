import * as z from "zod/mini";
import * as check from "../arguments.js";
import { type FoundProject, findProjects, type OnProgress } from "../files/find.js";
import { LIMITS } from "../limits.js";
import { GITHUB, GitHubClient, type Hosts } from "./client.js";

const ADDRESS =
  /^(?:(?:https?:\/\/)?(?:www\.)?github\.com\/|git@github\.com:)?([\w-]+\/[\w.-]+?)(?:\.git)?(?:\/(?:tree|blob|commit|releases\/tag)\/(.+?))?\/?$/;
/** Each file costs a request, so only those that dbt or DuckDB could read are fetched. */
const USEFUL = /\.(sql|py|ya?ml|md|jinja2?|j2|csv|tsv|txt|json|jsonl|ndjson|parquet|dbtignore)$|(^|\/)pyvenv\.cfg$/i;
const HIDDEN_FOLDER = /(^|\/)\.[^/]*\//;
/** How many parts a branch's name may have. Each guess is one of the hour's 60 requests. */
const MAX_BRANCH_PARTS = 4;

const OPTIONS = check.fields({
  onProgress: check.callback,
  stopped: z.optional(check.ofType<AbortSignal>("an AbortSignal", ["AbortSignal"])),
  hosts: z.optional(z.object({ api: check.text, raw: check.text })),
});

export interface GitHubOptions {
  onProgress?: OnProgress;
  stopped?: AbortSignal;
  hosts?: Hosts;
}

/** The dbt projects at a public repository's address, or that of a branch, tag, commit, folder or file in it. */
export async function readGitHub(address: string, options: GitHubOptions = {}): Promise<FoundProject[]> {
  check.argument("address", check.text, address);
  options = check.argument("options", OPTIONS, options);
  const [, repository, rest] = ADDRESS.exec(address.trim().replace(/[?#].*/s, "")) ?? [];
  if (!repository) throw new Error("This is not the address of a repository, like https://github.com/owner/name.");
  const client = new GitHubClient(options.hosts ?? GITHUB, options.stopped);
  const { commit, path } = await locate(client, repository, rest ? decodeURIComponent(rest).split("/") : ["HEAD"]);
  const { folder, files } = await list(client, repository, commit, path);

  const name = repository.slice(repository.indexOf("/") + 1);
  const useful = files.filter((file) => USEFUL.test(file.path) && !HIDDEN_FOLDER.test(file.path));
  const listed = useful.map((file) => ({ ...file, source: folder + file.path, path: `${name}/${folder}${file.path}` }));
  const projects = await findProjects(listed, (wanted) => {
    if (wanted.length > LIMITS.gitHubFiles) {
      const many = `This project has ${wanted.length} files, and Dabble fetches at most ${LIMITS.gitHubFiles}.`;
      throw new Error(`${many} Download its zip from GitHub, and open that.`);
    }
    let done = 0;
    const read = async ({ source }: { source: string }) => {
      const bytes = await client.file(repository, commit, source);
      if (!bytes) throw new Error(`GitHub lists ${source}, but did not send it.`);
      options.onProgress?.(++done, wanted.length);
      return bytes;
    };
    return Promise.all(wanted.map(read));
  });
  return projects.map((project) => ({ ...project, fetched: true }));
}

/** In an address, nothing marks where a branch such as fix/dates ends and its folder begins. */
async function locate(client: GitHubClient, repository: string, parts: string[]) {
  for (let count = 1; count <= Math.min(parts.length, MAX_BRANCH_PARTS); count++) {
    const commit = await client.commit(repository, parts.slice(0, count).join("/"));
    if (commit) return { commit, path: parts.slice(count) };
  }
  const what = parts[0] === "HEAD" ? repository : `${repository} with a branch, tag or commit ${parts[0]}`;
  throw new Error(`GitHub has no public repository ${what}. For a private one, download its zip and open that.`);
}

/** The files of the folder, or of the nearest project around it if it holds none. */
async function list(client: GitHubClient, repository: string, commit: string, path: string[]) {
  for (let count = path.length; ; count--) {
    const folder = path.slice(0, count).reduce((folder, part) => `${folder}${part}/`, "");
    const files = (await client.tree(repository, commit, folder)) ?? [];
    const isProject = ({ path: file }: { path: string }) =>
      count === path.length ? /(^|\/)dbt_project\.yml$/.test(file) : file === "dbt_project.yml";
    if (files.some(isProject)) return { folder, files };
    if (count === 0) throw new Error(`There is no dbt_project.yml in or around ${[repository, ...path].join("/")}.`);
  }
}
