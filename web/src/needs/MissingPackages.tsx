import { type FoundProject, readZip } from "dabble/page";
import { Package, PackageX } from "lucide-react";
import { FileTrigger } from "react-aria-components";
import { session, useSession } from "../playground";
import { Button } from "../ui/Button";
import { toastError } from "../ui/Toasts";

/** The file in an added package's folder that holds its label. */
const MARKER = "/.dabble-package";

/** After a `dbt deps`, takes a zip for each package that it could not fetch, or that was added as a zip before. */
export function MissingPackages() {
  const command = useSession(({ history, position }) =>
    history.findLast((entry, index) => index < position && "dbt" in entry.step),
  );
  const isAfterDeps = command?.outcome && "dbt" in command.step && /^\s*(dbt\s+)?(-.*\s)?deps\b/.test(command.step.dbt);
  return isAfterDeps ? <Notices missing={command.outcome?.missing ?? []} /> : null;
}

function Notices({ missing }: { missing: string[] }) {
  const copies = copiesIn(useSession((state) => state.files));
  return (
    <>
      {missing.map((label) => (
        <div key={label} className="notice need" data-tone="warning">
          <PackageX aria-hidden />
          <p>
            The package <code>{label}</code> could not be fetched. If you have its zip, Dabble can use that.
          </p>
          <ZipButton label={label} verb="Add" />
        </div>
      ))}
      {copies.map(({ label, folder }) => (
        <div key={folder} className="notice need">
          <Package aria-hidden />
          <p>
            The package <code>{label}</code> comes from a zip that was added to this project.
          </p>
          <ZipButton label={label} verb="Replace" />
        </div>
      ))}
    </>
  );
}

function ZipButton({ label, verb }: { label: string; verb: string }) {
  return (
    <FileTrigger
      acceptedFileTypes={[".zip"]}
      onSelect={(files) => {
        if (files?.[0]) addPackage(label, files[0]).catch(toastError);
      }}
    >
      <Button size="small" aria-label={`${verb} the zip of ${label}`}>
        {verb} the zip…
      </Button>
    </FileTrigger>
  );
}

function copiesIn(files: FoundProject["scenario"]["files"]): { label: string; folder: string }[] {
  const markers = Object.keys(files).filter((path) => path.endsWith(MARKER));
  return markers.map((path) => ({ label: String(files[path]).trim(), folder: `${path.slice(0, -MARKER.length)}/` }));
}

async function addPackage(label: string, zip: File): Promise<void> {
  const files = await filesOfPackage(label, await readZip(zip));
  const placement = await session.ask("placePackage", String(files["dbt_project.yml"]), Object.keys(files));
  if (placement.problem) throw new Error(placement.problem.message);
  const { folder, paths, marker } = placement.found;
  const present = session.snapshot().files;
  const earlier = copiesIn(present).filter((copy) => copy.label === label);
  const folders = [folder, ...earlier.map((copy) => copy.folder)];
  const replaced = Object.keys(present).filter((path) => folders.some((folder) => path.startsWith(folder)));
  session.write({
    ...Object.fromEntries(replaced.map((path) => [path, null])),
    ...Object.fromEntries(paths.map((path) => [folder + path, files[path] ?? null])),
    [folder + marker]: label,
  });
  await session.dbt("deps");
}

/** A zip may hold several projects. If none is the package, the error names the outermost. */
async function filesOfPackage(label: string, projects: FoundProject[]): Promise<FoundProject["scenario"]["files"]> {
  const refusals: string[] = [];
  for (const { root, scenario } of projects) {
    const { problem } = await session.ask("identifyPackage", label, String(scenario.files["dbt_project.yml"]), root);
    if (!problem) return scenario.files;
    refusals.push(`${problem.message}. ${problem.hint ?? ""}`);
  }
  throw new Error(refusals[0]);
}
