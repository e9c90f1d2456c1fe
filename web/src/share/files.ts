import type { Shared } from "dabble/page/share";
import { library, session } from "../playground";
import { download } from "../ui/download";
import { toastError } from "../ui/Toasts";

const fileName = ({ scenario }: Shared): string =>
  (scenario.title ?? "")
    .replace(/[^\p{L}\p{N}]+/gu, "-")
    .replace(/^-|-$/g, "")
    .toLowerCase() || "scenario";

export async function saveScenario(shared: Shared): Promise<void> {
  const save = (yaml: string) =>
    download(`${fileName(shared)}.dabble.yml`, new Blob([yaml], { type: "application/yaml" }));
  await shared.yaml().then(save, toastError);
}

export async function saveZip(shared: Shared): Promise<void> {
  await shared.zip().then((zip) => download(`${fileName(shared)}.zip`, new Blob([zip.slice()])), toastError);
}

/** The open workspace as a file, for when it cannot be saved in the browser. */
export async function rescueWork(): Promise<void> {
  await import("dabble/page/share")
    .then(({ share }) => share(session, { title: library.snapshot().name }))
    .then(saveScenario, toastError);
}
