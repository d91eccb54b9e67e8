import { useState, type ReactElement } from 'react';
import type { Collection } from '../../library/records';
import { useAction } from '../hooks';
import { data } from '../workers/data';
import { Button } from './Button';
import { ConfirmButton } from './ConfirmButton';
import { Dialog } from './Dialog';
import { Notice } from './Notice';
import { TextField } from './TextField';

interface Props {
  collection: Collection;
  record: { id: string; name: string };
}

function RenameDialog({ collection, record, onClose }: Props & { onClose: () => void }): ReactElement {
  const [name, setName] = useState(record.name);
  const rename = useAction(() => data.renameRecord(collection, record.id, name).then(onClose));
  return (
    <Dialog title="Rename" onClose={onClose}>
      <form
        className="stack"
        onSubmit={(event) => {
          event.preventDefault();
          rename.run();
        }}
      >
        <TextField label="Name" autoFocus value={name} onChange={setName} />
        {rename.error && <Notice tone="error">{rename.error}</Notice>}
        <div className="actions">
          <Button onPress={onClose}>Cancel</Button>
          <Button type="submit" variant="primary" isPending={rename.pending}>
            Rename
          </Button>
        </div>
      </form>
    </Dialog>
  );
}

/** Rename and Delete, for any stored record. */
export function RecordActions({
  collection,
  record,
  onDeleted,
}: Props & { onDeleted?: () => void }): ReactElement {
  const [renaming, setRenaming] = useState(false);
  return (
    <span className="record-actions">
      <Button
        variant="quiet"
        size="small"
        aria-label={`Rename ${record.name}`}
        onPress={() => setRenaming(true)}
      >
        Rename
      </Button>
      <ConfirmButton
        size="small"
        aria-label={`Delete ${record.name}`}
        title={`Delete “${record.name}”?`}
        message="It is removed from this browser, and cannot be brought back."
        confirmLabel="Delete"
        onConfirm={() => data.deleteRecord(collection, record.id).then(onDeleted)}
      >
        Delete
      </ConfirmButton>
      {renaming && (
        <RenameDialog collection={collection} record={record} onClose={() => setRenaming(false)} />
      )}
    </span>
  );
}
