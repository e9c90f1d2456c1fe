import { readZip } from "dabble/page";
import { PackageX } from "lucide-react";
import { FileTrigger } from "react-aria-components";
import { session, useSession } from "../playground";
import { Button } from "../ui/Button";
import { toastError } from "../ui/Toasts";

/** After a `dbt deps` that could not fetch everything, takes each missing package as a zip. */
export function MissingPackages() {
  const missing = useSession(
    ({ history, position }) =>
      history.findLast((entry, index) => index < position && "dbt" in entry.step)?.outcome?.missing,
  );
  return missing?.map((label) => (
    <div key={label} className="notice need" data-tone="warning">
      <PackageX aria-hidden />
      <p>
        The package <code>{label}</code> could not be fetched. If you have its zip, Dabble can use that.
      </p>
      <FileTrigger
        acceptedFileTypes={[".zip"]}
        onSelect={(files) => {
          if (files?.[0]) addPackage(label, files[0]).catch(toastError);
        }}
      >
        <Button size="small" aria-label={`Add the zip of ${label}`}>
          Add the zip…
        </Button>
      </FileTrigger>
    </div>
  ));
}

async function addPackage(label: string, zip: File): Promise<void> {
  const projects = await readZip(zip);
  // A label ends in the package's subdirectory, if it has one. GitHub's zips wrap all in one more folder.
  const named = projects.find(({ root }) => root.includes("/") && label.endsWith(root.slice(root.indexOf("/"))));
  const files = (named ?? projects[0])?.scenario.files ?? {};
  const placement = await session.ask("placePackage", String(files["dbt_project.yml"]), Object.keys(files));
  if (placement.problem) throw new Error(placement.problem.message);
  const { folder, paths, marker } = placement.found;
  const replaced = Object.keys(session.snapshot().files).filter((path) => path.startsWith(folder));
  session.write({
    ...Object.fromEntries(replaced.map((path) => [path, null])),
    ...Object.fromEntries(paths.map((path) => [folder + path, files[path] ?? null])),
    [folder + marker]: label,
  });
  await session.dbt("deps");
}
