import { X } from "lucide-react";
import type { ReactNode } from "react";
import { Dialog as AriaDialog, Heading, Modal, ModalOverlay } from "react-aria-components";
import { Button } from "./Button";

interface Props {
  title: string;
  wide?: boolean;
  onClose: () => void;
  children: ReactNode;
}

/** A modal dialog, open for as long as it is mounted. */
export function Dialog({ title, wide, onClose, children }: Props) {
  return (
    <ModalOverlay className="overlay" isOpen isDismissable onOpenChange={onClose}>
      <Modal className="popover modal" data-wide={wide || undefined}>
        <AriaDialog className="dialog">
          <div className="dialog-title">
            <Heading slot="title" className="truncate">
              {title}
            </Heading>
            <Button variant="quiet" className="icon-button" aria-label="Close" icon={X} onPress={onClose} />
          </div>
          {children}
        </AriaDialog>
      </Modal>
    </ModalOverlay>
  );
}
