import { useState, type ReactElement } from 'react';
import { plural } from '../../../base/wording';
import { pairName } from '../../../formats/languages';
import type { CorpusRecord } from '../../../library/records';
import { LinkButton } from '../../components/Button';
import { Card } from '../../components/Card';
import { Checkbox } from '../../components/Checkbox';
import { EmptyState } from '../../components/EmptyState';
import { Notice } from '../../components/Notice';
import { useAsync } from '../../hooks';
import { useLibrary } from '../../stores/library';
import { data } from '../../workers/data';
import { SaveAs } from './SaveAs';
import { Survey } from './Survey';

function MergePreview({ ids }: { ids: string[] }): ReactElement {
  return <Survey of={useAsync((signal) => data.previewMerge(ids, undefined, signal), [ids.join()])} />;
}

export function MergeTool({ corpus }: { corpus: CorpusRecord }): ReactElement {
  const others = useLibrary((library) => library.corpora).filter(
    ({ id, languages }) =>
      id !== corpus.id &&
      (!languages || !corpus.languages || pairName(languages) === pairName(corpus.languages)),
  );
  const [chosen, setChosen] = useState<string[]>([]);
  const parts = [corpus, ...chosen.flatMap((id) => others.find((other) => other.id === id) ?? [])];
  const ids = parts.map(({ id }) => id);
  const unsplit = parts.filter(({ splits }) => !splits);

  if (others.length === 0)
    return (
      <EmptyState
        title="There is nothing to merge it with"
        actions={<LinkButton to="/data">Add a corpus</LinkButton>}
      >
        Merging needs another corpus in the same languages.
      </EmptyState>
    );
  return (
    <div className="tool-layout">
      <Card title="Merge with" description="Each pair keeps its split, and its corpus’s name as its domain.">
        <div className="tight">
          {others.map(({ id, name, pairs, splits }) => (
            <Checkbox
              key={id}
              isSelected={chosen.includes(id)}
              onChange={(on) => setChosen(on ? [...chosen, id] : chosen.filter((other) => other !== id))}
            >
              {name} <span className="muted small">{plural(pairs, 'pair') + (splits ? ', split' : '')}</span>
            </Checkbox>
          ))}
        </div>
        {unsplit.length > 0 && unsplit.length < parts.length && (
          <Notice>
            Not split, so all for training: {unsplit.map(({ name }) => `“${name}”`).join(', ')}.
          </Notice>
        )}
        <SaveAs
          kind="corpus"
          suggestedName={parts
            .map(({ name }) => name)
            .join(' + ')
            .slice(0, 120)}
          isDisabled={parts.length < 2}
          save={(name, ...watch) => data.mergeCorpora(ids, name, ...watch)}
        />
      </Card>
      {parts.length > 1 ? (
        <MergePreview ids={ids} />
      ) : (
        <EmptyState title="Choose a corpus">
          The merged statistics appear here before anything is stored.
        </EmptyState>
      )}
    </div>
  );
}
