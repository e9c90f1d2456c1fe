import { GraduationCap } from "lucide-react";
import { lazy, Suspense } from "react";
import { lazyPanel } from "../shell/lazyPanel";
import { Button } from "../ui/Button";
import { showCatalogue, useLessonRoute } from "./route";

const Catalogue = lazy(() => import("./Catalogue"));
export const LessonPane = lazyPanel(() => import("./LessonPane"));

export function LessonsButton() {
  const open = useLessonRoute((route) => route.catalogue);
  return (
    <>
      <Button variant="quiet" icon={GraduationCap} onPress={() => showCatalogue(true)}>
        <span className="wide-only">Lessons</span>
      </Button>
      <Suspense>{open && <Catalogue />}</Suspense>
    </>
  );
}
