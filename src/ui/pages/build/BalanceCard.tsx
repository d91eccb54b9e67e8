import type { ReactElement } from 'react';
import { formatCount } from '../../../base/wording';
import type { ContrastiveItem } from '../../../corpus/contrastive';
import { imbalanceWarning } from '../../../corpus/mining/fairness';
import { balanceOf } from '../../../corpus/mining/mine';
import { Card } from '../../components/Card';
import { Notice } from '../../components/Notice';

const TAGS = { class: 'Class', domain: 'Domain', distance: 'Distance of the cue' };
const VALUES_SHOWN = 12;

export function BalanceCard({ items }: { items: readonly ContrastiveItem[] }): ReactElement | null {
  const warning = imbalanceWarning(items);
  const tags = Object.entries(TAGS)
    .map(([tag, title]) => ({ title, counts: balanceOf(items, tag) }))
    .filter(({ counts }) => counts.length > 0);
  if (tags.length === 0) return null;
  return (
    <Card title="Balance">
      {warning && <Notice tone="warning">{warning}</Notice>}
      {tags.map(({ title, counts }) => (
        <div key={title}>
          <h3 className="field-label">{title}</h3>
          <dl className="balance small">
            {counts.slice(0, VALUES_SHOWN).map(([value, count]) => (
              <div key={value}>
                <dt>{value}</dt>
                <dd className="number">
                  <span className="balance-bar" style={{ width: `${(80 * count) / items.length}%` }} />
                  {formatCount(count)}
                </dd>
              </div>
            ))}
          </dl>
          {counts.length > VALUES_SHOWN && (
            <p className="muted small">and {formatCount(counts.length - VALUES_SHOWN)} more</p>
          )}
        </div>
      ))}
    </Card>
  );
}
