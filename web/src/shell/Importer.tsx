import { readDrop } from "dabble/page";
import { FolderOpen } from "lucide-react";
import { useEffect, useState } from "react";
import { LoadingDialog } from "../checkup/LoadingDialog";
import { loadFile } from "../checkup/loading";
import { Dialog } from "../ui/Dialog";
import { Empty } from "../ui/Empty";
import { ErrorNote } from "../ui/ErrorNote";
import { Progress } from "../ui/Progress";
import { endImport, importProject, openProject, useImport } from "./importing";

/** The page as a drop target, and the dialogs on the way to an opened project. */
export function Importer() {
  const state = useImport();
  const dragging = useFileDrop();
  if (dragging) {
    return (
      <div className="drop-zone">
        <Empty icon={FolderOpen} title="Drop a dbt project">
          A zip or a folder. It opens beside your other work, and never leaves this browser. Or drop a CSV on a source.
        </Empty>
      </div>
    );
  }
  switch (state.stage) {
    case "idle":
      return <LoadingDialog />;
    case "reading":
      return (
        <Dialog title="Opening the project" onClose={endImport}>
          <Progress label="Reading files" done={state.done} total={state.total} />
        </Dialog>
      );
    case "failed":
      return (
        <Dialog title="That could not be opened" onClose={endImport}>
          <ErrorNote error={state.message} />
        </Dialog>
      );
    case "choosing":
      return (
        <Dialog title="Which project?" onClose={endImport}>
          <div className="project-choices">
            {state.projects.map((project) => (
              <button key={project.root} type="button" onClick={() => openProject(project)}>
                <strong>{project.name}</strong>
                <code className="muted truncate">{`${project.root}/dbt_project.yml`.replace(/^\//, "")}</code>
              </button>
            ))}
          </div>
        </Dialog>
      );
  }
}

function useFileDrop(): boolean {
  const [dragging, setDragging] = useState(false);
  useEffect(() => {
    let source: HTMLElement | null = null;
    function onDrag(event: DragEvent) {
      const transfer = event.dataTransfer;
      if (!transfer?.types.includes("Files")) return;
      event.preventDefault();
      // Or the editor would paste the file's bytes.
      event.stopPropagation();
      const isOver = event.type === "dragover" || event.relatedTarget !== null;
      source?.removeAttribute("data-takes-drop");
      source = event.target instanceof Element ? event.target.closest('[data-kind="source"][data-id]') : null;
      source?.toggleAttribute("data-takes-drop", isOver);
      setDragging(isOver && !source);
      if (event.type !== "drop") return;
      const id = source?.dataset.id;
      const file = transfer.files[0];
      if (id && file && /\.(?!zip$)\w+$/i.test(file.name)) loadFile(id, file);
      else importProject((onProgress) => readDrop(transfer.items, onProgress));
    }
    const stop = new AbortController();
    for (const type of ["dragover", "dragleave", "drop"] as const) {
      addEventListener(type, onDrag, { capture: true, signal: stop.signal });
    }
    return () => stop.abort();
  }, []);
  return dragging;
}
