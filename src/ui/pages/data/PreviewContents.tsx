/** What the chosen files were understood to hold. */
import type { ReactElement } from 'react';
import { plural } from '../../../base/wording';
import type { CorpusPreview, SetPreview } from '../../../library/import/files';
import { Checkbox } from '../../components/Checkbox';
import { Notice } from '../../components/Notice';
import { languagesLabel } from './labels';
import { ItemRow, PairRow } from './Rows';

function Notes({ notes }: { notes: string[] }): ReactElement | null {
  if (notes.length === 0) return null;
  return (
    <Notice>
      {[...new Set(notes)].slice(0, 12).map((note) => (
        <p key={note}>{note}</p>
      ))}
    </Notice>
  );
}

export function corpusSummary({ format, documents, pairs, isWhole }: CorpusPreview): string {
  const counts = `${plural(documents, 'document')}, ${plural(pairs, 'pair')}`;
  return `Read as ${format}: ${isWhole ? counts : `${counts} so far, with more to come`}.`;
}

export function setsSummary(sets: SetPreview[]): string {
  if (sets.length > 1) return `The files hold ${sets.length} contrastive sets.`;
  const [{ format, items, candidates }] = sets;
  return `Read as ${format}: ${plural(items, 'item')}${candidates > 0 ? `, ${plural(candidates, 'candidate')}` : ''}.`;
}

export function CorpusContents({ corpus }: { corpus: CorpusPreview }): ReactElement {
  const systems = `The translations of ${plural(corpus.systems.length, 'system')} (${corpus.systems.join(', ')}) become an evaluation.`;
  return (
    <>
      <Notes notes={[...corpus.notes, ...(corpus.systems.length > 0 ? [systems] : [])]} />
      <div className="preview-rows" role="group" aria-label="The first pairs" tabIndex={0}>
        {corpus.rows.map((row) => (
          <PairRow key={row.number} row={row} />
        ))}
      </div>
    </>
  );
}

interface SetsProps {
  sets: SetPreview[];
  skipped: number[];
  onSkipped: (skipped: number[]) => void;
}

export function SetsContents({ sets, skipped, onSkipped }: SetsProps): ReactElement {
  const kept = sets.filter((_, at) => !skipped.includes(at));
  return (
    <>
      {sets.length > 1 && (
        <div className="set-choices">
          {sets.map((set, at) => (
            <Checkbox
              key={at}
              isSelected={!skipped.includes(at)}
              onChange={(isKept) =>
                onSkipped(isKept ? skipped.filter((other) => other !== at) : [...skipped, at])
              }
            >
              {set.name}{' '}
              <span className="muted small">
                {set.format} · {languagesLabel(set.languages)} · {plural(set.items, 'item')}
              </span>
            </Checkbox>
          ))}
        </div>
      )}
      <Notes notes={kept.flatMap(({ notes }) => notes)} />
      {kept.length > 0 && (
        <div
          className="preview-rows"
          role="group"
          aria-label={`The first items of ${kept[0].name}`}
          tabIndex={0}
        >
          {kept[0].sample.map((item, at) => (
            <ItemRow key={at} item={item} number={at + 1} />
          ))}
        </div>
      )}
    </>
  );
}
