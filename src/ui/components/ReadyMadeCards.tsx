import { useState, type ReactElement, type ReactNode } from 'react';
import { formatCount, plural } from '../../base/wording';
import { schemeName } from '../../corpus/scheme';
import { READY_MADE, type ReadyMadeModel } from '../../library/ready-made/catalogue';
import { formatPercent } from '../../metrics/report-format';
import { formatBytes } from '../format';
import { SyntheticBadge } from './Badge';
import { Dialog } from './Dialog';

function Facts({ model }: { model: ReadyMadeModel }): ReactElement {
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
            {formatPercent(correct / total)} contrastive accuracy on {set} ({formatCount(correct)} of{' '}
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

function Cards({ ids, onClose }: { ids: string[]; onClose: () => void }): ReactElement {
  const models = READY_MADE.filter(({ id }) => ids.includes(id));
  const several = models.length > 1;
  return (
    <Dialog title={several ? 'The ready-made models' : 'A ready-made model'} wide onClose={onClose}>
      <div className="columns">
        {models.map((model) => (
          <section key={model.id} className="stack">
            <div>
              <h3>{model.id}</h3>
              <p className="small muted">{model.summary}</p>
            </div>
            <Facts model={model} />
          </section>
        ))}
      </div>
    </Dialog>
  );
}

/** Words in running text that open the cards of these ready-made models. */
export function ReadyMadeCards({ ids, children }: { ids: string[]; children: ReactNode }): ReactElement {
  const [open, setOpen] = useState(false);
  return (
    <>
      <button className="term" onClick={() => setOpen(true)}>
        {children}
      </button>
      {open && <Cards ids={ids} onClose={() => setOpen(false)} />}
    </>
  );
}
