import type { Shared } from "dabble/page/share";
import { library, session } from "../playground";
import { download } from "../ui/download";
import { errorText } from "../ui/format";
import { toast } from "../ui/Toasts";

const fileName = ({ scenario }: Shared): string =>
  (scenario.title ?? "")
    .replace(/[^\p{L}\p{N}]+/gu, "-")
    .replace(/^-|-$/g, "")
    .toLowerCase() || "scenario";

const report = (error: unknown) => toast(errorText(error), { tone: "error" });

export function saveScenario(shared: Shared): void {
  download(`${fileName(shared)}.dabble.yml`, new Blob([shared.yaml()], { type: "application/yaml" }));
}

export async function saveZip(shared: Shared): Promise<void> {
  await shared.zip().then((zip) => download(`${fileName(shared)}.zip`, new Blob([zip.slice()])), report);
}

/** The open workspace as a file, for when it cannot be saved in the browser. */
export async function rescueWork(): Promise<void> {
  await import("dabble/page/share")
    .then(({ share }) => share(session, { title: library.snapshot().name }))
    .then(saveScenario, report);
}
