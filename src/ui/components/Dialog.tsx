import type { ReactElement, ReactNode } from 'react';
import { Dialog as AriaDialog, Heading, Modal, ModalOverlay } from 'react-aria-components';
import { Button } from './Button';

interface DialogProps {
  title: ReactNode;
  onClose: () => void;
  role?: 'dialog' | 'alertdialog';
  wide?: boolean;
  children: ReactNode;
}

/** Open for as long as it is rendered. Put its buttons in a `<div className="actions">`. */
export function Dialog({ title, onClose, role, wide, children }: DialogProps): ReactElement {
  return (
    <ModalOverlay isOpen isDismissable onOpenChange={onClose} className="modal-overlay">
      <Modal className={wide ? 'modal modal-wide' : 'modal'}>
        <AriaDialog role={role} className="dialog stack">
          <div className="dialog-head">
            <Heading slot="title">{title}</Heading>
            <Button variant="quiet" size="small" aria-label="Close" onPress={onClose}>
              ✕
            </Button>
          </div>
          {children}
        </AriaDialog>
      </Modal>
    </ModalOverlay>
  );
}
