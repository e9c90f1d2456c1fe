import { messageOf } from "../errors.js";
import { toContent } from "../scenario/bytes.js";
import type { Files } from "../scenario/types.js";
import { type FoundProject, findProjects, type Listed, type OnProgress } from "./find.js";

const MIN_FILES_PER_PASS = 500;

/** The dbt projects in a zip. What no project needs is never inflated. */
export async function readZip(zip: Blob | Uint8Array, onProgress?: OnProgress): Promise<FoundProject[]> {
  const bytes = zip instanceof Uint8Array ? zip : new Uint8Array(await zip.arrayBuffer());
  const listed: (Listed & { name: string })[] = [];
  await unzipSome(bytes, (name, size) => {
    listed.push({ name, path: readName(name), size });
    return false;
  });
  // fflate inflates into a buffer of the stated size, so a zip that understates one cannot get past the limit.
  return findProjects(listed, async (wanted) => {
    const unpacked: Record<string, Uint8Array> = {};
    // Each pass reads the zip's whole directory, so there are only a few.
    const perPass = Math.max(MIN_FILES_PER_PASS, Math.ceil(wanted.length / 20));
    for (let done = 0; done < wanted.length; done += perPass) {
      const names = new Set(wanted.slice(done, done + perPass).map(({ name }) => name));
      Object.assign(unpacked, await unzipSome(bytes, (name) => names.has(name)));
      onProgress?.(done + names.size, wanted.length);
      // Lets the page draw that progress.
      await new Promise((resolve) => setTimeout(resolve));
    }
    return wanted.map(({ name }) => unpacked[name] ?? new Uint8Array());
  });
}

/** Inflates the entries that `wanted` accepts, given each one's name and size. */
export async function unzipSome(
  zip: Uint8Array,
  wanted: (name: string, size: number) => boolean,
): Promise<Record<string, Uint8Array>> {
  const { unzipSync } = await import("fflate");
  try {
    return unzipSync(zip, { filter: ({ name, size, originalSize }) => wanted(name, Math.max(size, originalSize)) });
  } catch (error) {
    throw new Error(`This is not a zip file, or it is damaged or has a password (${messageOf(error)}).`);
  }
}

export async function writeZip(files: Files): Promise<Uint8Array> {
  const { strToU8, zipSync } = await import("fflate");
  const entries = Object.entries(files).map(([path, file]) => [path, typeof file === "string" ? strToU8(file) : file]);
  return zipSync(Object.fromEntries(entries));
}

/** macOS writes names in UTF-8 without setting the flag that says so, and fflate then gives their bytes as Latin-1. */
function readName(name: string): string {
  if (/[\u0100-\uffff]/.test(name)) return name;
  const decoded = toContent(Uint8Array.from(name, (character) => character.charCodeAt(0)));
  return typeof decoded === "string" ? decoded : name;
}
