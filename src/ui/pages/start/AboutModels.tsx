import type { ReactElement } from 'react';
import { READY_MADE } from '../../../study/ready-made/catalogue';
import { Dialog } from '../../components/Dialog';
import { ReadyMadeFacts } from '../../components/ReadyMadeFacts';

export function AboutModels({ ids, onClose }: { ids: string[]; onClose: () => void }): ReactElement {
  return (
    <Dialog title="The ready-made models" wide onClose={onClose}>
      <div className="columns">
        {READY_MADE.filter(({ id }) => ids.includes(id)).map((model) => (
          <section key={model.id} className="stack">
            <div>
              <h3>{model.id}</h3>
              <p className="small muted">{model.summary}</p>
            </div>
            <ReadyMadeFacts model={model} />
          </section>
        ))}
      </div>
    </Dialog>
  );
}
