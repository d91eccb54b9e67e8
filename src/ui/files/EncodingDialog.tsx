/** Asks for the encoding of each chosen file that is not UTF-8, and shows how its text would read. */
import { useState, type ReactElement } from 'react';
import { createRoot } from 'react-dom/client';
import { plural } from '../../base/wording';
import { baseName } from '../../formats/input-file';
import type { UndecodedFile } from '../../library/import/encodings';
import type { ChosenFile } from '../../library/import/files';
import { Button } from '../components/Button';
import { Checkbox } from '../components/Checkbox';
import { Dialog } from '../components/Dialog';
import { Notice } from '../components/Notice';
import { Select } from '../components/Select';
import { useAction } from '../hooks';
import { data } from '../workers/data';
import { ENCODINGS } from './encodings';

interface Props {
  files: ChosenFile[];
  undecoded: UndecodedFile[];
  /** With the files in UTF-8, or with nothing if the user gives up. */
  onDone: (files?: ChosenFile[]) => void;
}

function EncodingDialog({ files, undecoded, onDone }: Props): ReactElement {
  const [named, setNamed] = useState<Record<string, string>>({});
  const [picked, setPicked] = useState<string>();
  const [isForAll, setForAll] = useState(false);
  const [file, ...others] = undecoded.filter(({ name }) => !Object.hasOwn(named, name));
  const encoding = picked ?? (file.sample.includes(0) ? 'utf-16le' : 'windows-1252');
  const textIn = (name: string): string => new TextDecoder(name).decode(file.sample, { stream: true });
  const options = Object.entries(ENCODINGS).map(([id, label]) => ({
    id,
    label,
    description: textIn(id).split('\n')[0].slice(0, 80),
  }));

  const accept = useAction(async () => {
    const settled = isForAll ? [file, ...others] : [file];
    const all = { ...named, ...Object.fromEntries(settled.map(({ name }) => [name, encoding])) };
    if (isForAll || others.length === 0) onDone(await data.convertFiles(files, all));
    else setNamed(all);
  });
  return (
    <Dialog title={`Which encoding is ${baseName(file.name)} in?`} onClose={() => onDone()}>
      <p>It is not UTF-8. Choose the encoding in which its text reads correctly.</p>
      <Select label="Encoding" options={options} value={encoding} onChange={setPicked} />
      <p className="encoding-preview" role="status" dir="auto">
        {textIn(encoding)}
      </p>
      {others.length > 0 && (
        <Checkbox isSelected={isForAll} onChange={setForAll}>
          The same for {plural(others.length, 'more file')}
        </Checkbox>
      )}
      {accept.error && <Notice tone="error">{accept.error.replace(/ Save the file.*/, '')}</Notice>}
      <div className="actions">
        <Button onPress={() => onDone()}>Cancel</Button>
        <Button variant="primary" isPending={accept.pending} onPress={() => accept.run()}>
          Use this encoding
        </Button>
      </div>
    </Dialog>
  );
}

export function askEncodings(
  files: ChosenFile[],
  undecoded: UndecodedFile[],
): Promise<ChosenFile[] | undefined> {
  const root = createRoot(document.createElement('div'));
  return new Promise<ChosenFile[] | undefined>((resolve) =>
    root.render(<EncodingDialog files={files} undecoded={undecoded} onDone={resolve} />),
  ).finally(() => root.unmount());
}
