import { useState, type ReactElement } from 'react';
import { Link } from 'wouter';
import type { ImportedModels } from '../../../models/open-model';
import { formatList } from '../../../base/report-format';
import { Button } from '../../components/Button';
import { Card } from '../../components/Card';
import { Disclosure } from '../../components/Disclosure';
import { DownloadBar } from '../../components/DownloadBar';
import { Notice } from '../../components/Notice';
import { ProgressBar } from '../../components/ProgressBar';
import { TextField } from '../../components/TextField';
import { ChooseFiles, DropZone } from '../../files/DropZone';
import { useDrop } from '../../files/use-drop';
import { downloadModel, importFiles, useImporting } from '../../stores/importing';

function FromHub(): ReactElement {
  const { busy, cancel } = useImporting();
  const [name, setName] = useState('Helsinki-NLP/opus-mt-en-fr');
  const [origin, setOrigin] = useState('');
  return (
    <Card
      title="Download an OPUS-MT model"
      description="From huggingface.co, only when you ask. Most are about 300 MB, and then work offline."
    >
      <form
        className="stack"
        onSubmit={(event) => {
          event.preventDefault();
          downloadModel({ name, origin });
        }}
      >
        <div className="hub-name">
          <TextField label="Name on the hub" value={name} onChange={setName} spellCheck="false" />
          {/* One button for both, so that it keeps the focus. */}
          <Button
            variant={cancel ? 'secondary' : 'primary'}
            isDisabled={busy === 'files'}
            onPress={cancel ?? (() => downloadModel({ name, origin }))}
          >
            {cancel ? 'Cancel' : 'Download'}
          </Button>
        </div>
        {busy === 'download' && <DownloadBar />}
      </form>
      <Disclosure title="Use a mirror">
        <TextField
          label="Address of the mirror"
          placeholder="https://huggingface.co"
          value={origin}
          onChange={setOrigin}
        />
      </Disclosure>
    </Card>
  );
}

function FromFiles(): ReactElement {
  const { busy } = useImporting();
  return (
    <DropZone drop={useDrop(importFiles, { wholePage: true, isBinary: true })} label="Import">
      <div>
        <h2>Drop a model here</h2>
        <p className="muted small">
          A Segue model file, a Marian model’s Hugging Face folder, or the results folder from a cluster. A
          folder may be zipped.
        </p>
      </div>
      <div className="row">
        <ChooseFiles isBinary isDisabled={!!busy} onFiles={importFiles}>
          Choose a file
        </ChooseFiles>
        <ChooseFiles isBinary folder isDisabled={!!busy} onFiles={importFiles}>
          Choose a folder
        </ChooseFiles>
      </div>
      {busy === 'files' && <ProgressBar label="Reading and checking" detail="" />}
    </DropZone>
  );
}

function Imported({ models, evaluationId, notes }: ImportedModels): ReactElement {
  const names = formatList(models.map(({ name }) => `“${name}”`));
  return (
    <>
      <Notice tone="success">
        {models.length > 0 && `${names} ${models.length === 1 ? 'is' : 'are'} stored in this browser. `}
        {evaluationId && (
          <Link href={`/evaluate/${evaluationId}`}>See the evaluation of Sockeye’s outputs</Link>
        )}
      </Notice>
      {notes.map((note) => (
        <Notice key={note} tone="warning">
          {note}
        </Notice>
      ))}
    </>
  );
}

export function AddModel(): ReactElement {
  const { result, error, cancelled } = useImporting();
  return (
    <>
      <div className="columns">
        <FromHub />
        <FromFiles />
      </div>
      {error && <Notice tone="error">{error}</Notice>}
      {cancelled && <Notice>The download was cancelled, and nothing was stored.</Notice>}
      {result && <Imported {...result} />}
    </>
  );
}
