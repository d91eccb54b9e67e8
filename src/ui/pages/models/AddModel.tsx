import { useState, type ReactElement } from 'react';
import { FileTrigger } from 'react-aria-components';
import { Link } from 'wouter';
import type { ImportedModels } from '../../../study/exchange/cluster-results';
import { Button } from '../../components/Button';
import { Card } from '../../components/Card';
import { Disclosure } from '../../components/Disclosure';
import { Notice } from '../../components/Notice';
import { ProgressBar } from '../../components/ProgressBar';
import { TextField } from '../../components/TextField';
import { formatBytes } from '../../format';
import { usePageDrop } from '../data/DropArea';
import { chosenFiles } from '../data/dropped-files';
import { downloadModel, importFiles, useImporting } from './importing';

function DownloadBar(): ReactElement {
  const { file, received = 0, total } = useImporting(({ progress }) => progress) ?? {};
  if (!file) return <ProgressBar label="Connecting" detail="" />;
  if (received === total) return <ProgressBar label={`Checking ${file}`} detail="" />;
  return (
    <ProgressBar
      label={file}
      fraction={total && received / total}
      detail={`${formatBytes(received)}${total ? ` of ${formatBytes(total)}` : ''}`}
    />
  );
}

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
  const { isOver, error } = usePageDrop(importFiles);
  const onSelect = (files: FileList | null): void => importFiles(chosenFiles(files ?? []));
  return (
    <section className="model-drop stack" data-over={isOver || undefined} aria-label="Import">
      <div>
        <h2>Drop a model here</h2>
        <p className="muted small">
          A Segue model file, a Marian model’s Hugging Face folder, or the results folder from a cluster. A
          folder may be zipped.
        </p>
      </div>
      <div className="row">
        <FileTrigger allowsMultiple onSelect={onSelect}>
          <Button isDisabled={!!busy}>Choose a file</Button>
        </FileTrigger>
        <FileTrigger acceptDirectory onSelect={onSelect}>
          <Button isDisabled={!!busy}>Choose a folder</Button>
        </FileTrigger>
      </div>
      {busy === 'files' && <ProgressBar label="Reading and checking" detail="" />}
      {error && <Notice tone="error">{error}</Notice>}
    </section>
  );
}

function Imported({ models, evaluationId, notes }: ImportedModels): ReactElement {
  const names = new Intl.ListFormat('en').format(models.map(({ name }) => `“${name}”`));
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
