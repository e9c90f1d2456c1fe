import { Share2 } from "lucide-react";
import { lazy, Suspense, useState } from "react";
import { Button } from "../ui/Button";

const ShareDialog = lazy(() => import("./ShareDialog"));

export function ShareButton() {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button variant="primary" className="share-button" icon={Share2} onPress={() => setOpen(true)}>
        Share
      </Button>
      <Suspense>{open && <ShareDialog onClose={() => setOpen(false)} />}</Suspense>
    </>
  );
}
