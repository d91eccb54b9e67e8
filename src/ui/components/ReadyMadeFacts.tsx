import type { ReactElement } from 'react';
import { schemeName } from '../../corpus/scheme';
import type { ReadyMadeModel } from '../../study/ready-made/catalogue';
import { formatBytes, formatCount, formatPercent, plural } from '../format';
import { SyntheticBadge } from './Badge';

/** A ready-made model's card. */
export function ReadyMadeFacts({ model }: { model: ReadyMadeModel }): ReactElement {
  const { record, figures } = model;
  return (
    <dl className="facts small">
      <dt>Model</dt>
      <dd>
        {schemeName(record.scheme)}, {plural(record.parameters, 'parameter')}, {formatBytes(model.bytes)}
      </dd>
      <dt>Data</dt>
      <dd>
        {model.data} {model.synthetic && <SyntheticBadge />}
      </dd>
      <dt>Figures</dt>
      <dd>
        {figures.contrastive.map(({ set, correct, total }) => (
          <div key={set}>
            {formatPercent(correct / total, 1)} contrastive accuracy on {set} ({formatCount(correct)} of{' '}
            {formatCount(total)})
          </div>
        ))}
        BLEU {figures.bleu.toFixed(1)} and chrF {figures.chrf.toFixed(1)} on{' '}
        {plural(figures.sentences, 'held-out sentence')}
      </dd>
      <dt>Limits</dt>
      <dd>{model.limits}</dd>
      <dt>Credit</dt>
      <dd>{model.credit}</dd>
      <dt>Licence</dt>
      <dd>{model.licence}</dd>
    </dl>
  );
}
