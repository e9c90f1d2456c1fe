import { createHash, randomUUID } from "node:crypto";
import { mkdir, readFile, rename, writeFile } from "node:fs/promises";
import { homedir } from "node:os";
import path from "node:path";
import { GITHUB } from "./client.js";
import type { PackageSource } from "./packages.js";

export function nodeSource(): PackageSource {
  const { DABBLE_GITHUB_API, DABBLE_GITHUB_RAW, XDG_CACHE_HOME } = process.env;
  const folder = path.join(XDG_CACHE_HOME || path.join(homedir(), ".cache"), "dabble", "packages");
  const fileOf = (key: string) => path.join(folder, createHash("sha256").update(key).digest("hex"));
  return {
    hosts: { api: DABBLE_GITHUB_API || GITHUB.api, raw: DABBLE_GITHUB_RAW || GITHUB.raw },
    readZip: ({ url }) => readFile(url),
    cache: {
      get: (key) => readFile(fileOf(key), "utf8"),
      async set(key, text) {
        // Renamed into place, so that another process never reads half a file.
        const part = path.join(folder, randomUUID());
        await mkdir(folder, { recursive: true });
        await writeFile(part, text);
        await rename(part, fileOf(key));
      },
    },
  };
}
