import { type DragEvent, useState } from "react";
import { baseName, folderOf } from "../ui/format";
import { toastError } from "../ui/Toasts";
import { movePath } from "./operations";
import { isFolder } from "./tree";

/** Props that let a row be dragged onto a folder, or onto a file to join that file's folder. */
export function useDragToMove(onMoved: (folder: string) => void) {
  const [dragged, setDragged] = useState<string>();
  const [over, setOver] = useState<string>();
  const end = () => {
    setDragged(undefined);
    setOver(undefined);
  };
  return (path: string) => ({
    draggable: true,
    "data-drop": over === path,
    onDragStart(event: DragEvent) {
      event.dataTransfer.setData("text/plain", path);
      setDragged(path);
    },
    onDragOver(event: DragEvent) {
      if (!dragged || path.startsWith(dragged)) return;
      event.preventDefault();
      setOver(folderOf(path));
    },
    onDragEnd: end,
    onDrop() {
      end();
      if (!dragged) return;
      const name = isFolder(dragged) ? `${baseName(dragged.slice(0, -1))}/` : baseName(dragged);
      try {
        movePath(dragged, folderOf(path) + name);
        onMoved(folderOf(path));
      } catch (error) {
        toastError(error);
      }
    },
  });
}
