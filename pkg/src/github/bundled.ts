// Answers core's GitHub requests from the hub packages that are included in the build.
import { type BundledRelease, packages } from "../../hub/packages.js";
import type { GitHubRequest } from "../boundary.js";
import { unzipSome } from "../files/zip.js";
import { toContent } from "../scenario/bytes.js";

/** The hub's repository has a folder for each package, with its index and a record of each version. */
const HUB = "dbt-labs/hub.getdbt.com";
const HUB_PATH = /^data\/packages\/([^/]+\/[^/]+)\/(?:(index\.json)|versions(?:\/v?(.+)\.json)?)$/;

export type ReadZip = (release: BundledRelease) => Promise<Uint8Array>;

export class BundledPackages {
  readonly #readZip: ReadZip;
  readonly #opened = new Map<BundledRelease, Promise<Record<string, Uint8Array> | undefined>>();

  constructor(readZip: ReadZip) {
    this.#readZip = readZip;
  }

  /** Undefined if the build does not have it, or its zip does not arrive whole. */
  async answer({ asks, repository, revision, path }: GitHubRequest): Promise<string | undefined> {
    if (repository === HUB) {
      const [, name = "", isIndex, version] = HUB_PATH.exec(path) ?? [];
      const { index, releases = [] } = packages[name] ?? {};
      if (asks === "bundled") return releases.map((release) => release.version).join("\n");
      const found = isIndex ? index : releases.find((release) => release.version === version)?.record;
      return found && JSON.stringify(found);
    }
    const release = Object.values(packages)
      .flatMap(({ releases }) => releases)
      .find(({ record }) => record.downloads.tarball.endsWith(`/${repository}/tar.gz/${revision}`));
    if (!release || asks === "commit") return undefined;
    const files = await this.#open(release);
    if (!files) return undefined;
    if (asks === "tree") {
      return Object.entries(files)
        .map(([name, bytes]) => `${bytes.length} ${name}`)
        .join("\n");
    }
    const content = files[path] && toContent(files[path]);
    return typeof content === "string" ? content : undefined;
  }

  #open(release: BundledRelease): Promise<Record<string, Uint8Array> | undefined> {
    const files =
      this.#opened.get(release) ??
      this.#readZip(release)
        .then((zip) => unzipSome(zip, () => true))
        .catch(() => undefined);
    this.#opened.set(release, files);
    return files;
  }
}
