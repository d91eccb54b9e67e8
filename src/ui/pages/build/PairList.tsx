import type { ReactElement } from 'react';
import { formatCount } from '../../../base/wording';
import type { SentencePair } from '../../../corpus/documents';
import { Sentence } from '../data/Rows';

interface Props {
  label: string;
  pairs: readonly SentencePair[];
  /** How many there are, of which `pairs` are the first. */
  total: number;
}

export function PairList({ label, pairs, total }: Props): ReactElement {
  return (
    <div className="pair-list" role="group" aria-label={label} tabIndex={0}>
      {pairs.map(({ source, target }, index) => (
        <div key={index} className="two-sides">
          <Sentence text={source} />
          <Sentence text={target} />
        </div>
      ))}
      {total > pairs.length && <p className="muted small">and {formatCount(total - pairs.length)} more</p>}
    </div>
  );
}
