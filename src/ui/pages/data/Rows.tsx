/** How one sentence pair and one contrastive item look, in the preview and in the browser. */
import type { ReactElement } from 'react';
import { formatCount, plural } from '../../../base/wording';
import type { ContrastiveItem } from '../../../corpus/contrastive';
import type { CorpusRow } from '../../../library/import/browse';
import { Badge } from '../../components/Badge';

/** A whole document can be on one line; the rest of it would only stall the page. */
const LONGEST_SHOWN = 1200;

export function Sentence({ text, className }: { text: string; className?: string }): ReactElement {
  if (text === '') return <p className="muted small">(empty)</p>;
  return (
    <p dir="auto" className={className}>
      {text.length > LONGEST_SHOWN ? `${text.slice(0, LONGEST_SHOWN)}…` : text}
    </p>
  );
}

export function PairRow({ row }: { row: CorpusRow }): ReactElement {
  const { opens } = row;
  const isWorthNaming = opens && (opens.pairs > 1 || opens.domain || opens.split);
  return (
    <div className={opens ? 'data-row data-row-opens' : 'data-row'}>
      {isWorthNaming && (
        <p className="data-row-head muted small">
          <strong>Document {opens.id}</strong> {plural(opens.pairs, 'pair')}
          {opens.domain && <Badge>{opens.domain}</Badge>}
          {opens.split && <Badge>{opens.split}</Badge>}
        </p>
      )}
      <span className="muted small number">{formatCount(row.number)}</span>
      <Sentence text={row.source} />
      <div>
        <Sentence text={row.target} />
        {row.references?.map((text, index) => (
          <Sentence key={index} text={text} className="muted" />
        ))}
      </div>
    </div>
  );
}

function Context({ sentences }: { sentences: string[] }): ReactElement[] {
  return sentences.map((text, index) => <Sentence key={index} text={text} className="context-text" />);
}

export function ItemRow({ item, number }: { item: ContrastiveItem; number: number }): ReactElement {
  const tags = Object.entries(item.tags).map(([tag, value]) => `${tag}: ${value}`);
  return (
    <div className="data-row data-row-opens">
      <span className="muted small number">{formatCount(number)}</span>
      <div>
        <Context sentences={item.sourceContext} />
        <Sentence text={item.source} />
        {tags.length > 0 && <p className="muted small">{tags.join(' · ')}</p>}
      </div>
      <div>
        <Context sentences={item.targetContext} />
        {item.candidates.map((text, index) => {
          const isWrong = item.answer !== null && index !== item.answer;
          return (
            <div key={index} className={isWrong ? 'candidate muted' : 'candidate'}>
              <span role="img" aria-label={item.answer === null ? 'candidate' : isWrong ? 'wrong' : 'right'}>
                {item.answer === null ? '•' : isWrong ? '✕' : '✓'}
              </span>
              <Sentence text={text} />
            </div>
          );
        })}
        {item.reference !== undefined && <Sentence text={item.reference} />}
        {item.expected !== undefined && (
          <p className="muted small">
            Expected: <strong>{item.expected}</strong>
          </p>
        )}
      </div>
    </div>
  );
}
