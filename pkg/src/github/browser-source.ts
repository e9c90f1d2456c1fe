import { openDB } from "idb";
import { once } from "../once.js";
import { download, retryPastCache } from "../platform/download.js";
import { GITHUB } from "./client.js";
import type { PackageSource } from "./packages.js";

const STORE = "answers";

/** Separate from the workspaces' database, so that it can be deleted without losing any work. */
const database = once(() => openDB("dabble-packages", 1, { upgrade: (made) => void made.createObjectStore(STORE) }));

export const browserSource: PackageSource = {
  hosts: GITHUB,
  readZip: ({ url, integrity }) =>
    retryPastCache(async (cache) => new Uint8Array(await (await download(url, { cache, integrity })).arrayBuffer())),
  cache: {
    get: async (key) => (await database()).get(STORE, key),
    set: async (key, text) => void (await (await database()).put(STORE, text, key)),
  },
};
