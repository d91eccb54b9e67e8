import { useState, type ReactElement, type ReactNode } from 'react';
import { useAction } from '../hooks';
import { Button } from './Button';
import { Dialog } from './Dialog';
import { TextField } from './TextField';

interface Props {
  /** A route, such as "/data". */
  to: string;
  /** What whoever opens the link will get. */
  description: string;
  size?: 'small' | 'medium';
  children: ReactNode;
}

function LinkDialog({
  to,
  description,
  onClose,
}: Omit<Props, 'children'> & { onClose: () => void }): ReactElement {
  const address = new URL(`#${to}`, location.href).href;
  const [copied, setCopied] = useState(false);
  // Insecure origins have no clipboard, so the address is also shown.
  const copy = useAction(async () => navigator.clipboard.writeText(address).then(() => setCopied(true)));
  const local = ['localhost', '127.0.0.1'].includes(location.hostname);
  return (
    <Dialog title="Share a link" onClose={onClose}>
      <p>{description}</p>
      <TextField
        label="Link"
        description={
          local ? 'It points to localhost, so it opens only where Segue runs on this port.' : undefined
        }
        isReadOnly
        autoFocus
        value={address}
        onFocus={({ target }) => (target as HTMLInputElement).select()}
      />
      <div className="actions">
        <span className="small muted" role="status">
          {copy.error ? 'The browser did not allow it. Copy the link by hand.' : copied && 'Copied.'}
        </span>
        <Button variant="primary" onPress={() => copy.run()}>
          Copy
        </Button>
      </div>
    </Dialog>
  );
}

/** A button that shows a route's full address, to be copied. */
export function CopyLink({ size, children, ...link }: Props): ReactElement {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button variant="quiet" size={size} onPress={() => setOpen(true)}>
        {children}
      </Button>
      {open && <LinkDialog {...link} onClose={() => setOpen(false)} />}
    </>
  );
}
