import { Share2 } from "lucide-react";
import { useState } from "react";
import { lazyDialog } from "../shell/lazy";
import { Button } from "../ui/Button";

const ShareDialog = lazyDialog(() => import("./ShareDialog"));

export function ShareButton() {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button variant="primary" className="share-button" icon={Share2} onPress={() => setOpen(true)}>
        Share
      </Button>
      {open && <ShareDialog onClose={() => setOpen(false)} />}
    </>
  );
}
