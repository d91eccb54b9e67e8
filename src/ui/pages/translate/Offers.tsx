/** The ways from a toy, or from a model that is not here, to a real one. */
import type { ReactElement } from 'react';
import { findModel, type Scene } from '../../../inspector/scene';
import { translates } from '../../../models/directions';
import { findReadyMade } from '../../../library/ready-made/catalogue';
import { findReleased, isHubName, REAL_MODEL, shortName } from '../../../library/ready-made/released';
import type { ModelRecord } from '../../../library/records';
import { Button } from '../../components/Button';
import { GetModel } from '../../components/GetModel';
import { Notice } from '../../components/Notice';

export function MissingModel({ name, standIn }: { name: string; standIn?: string }): ReactElement {
  const title = `The model “${name}” is not in this browser`;
  const meanwhile = standIn && ` What follows is from ${standIn}.`;
  if (!isHubName(name))
    return (
      <Notice tone="warning" title={title}>
        Train or import it to see the scene as it was meant.{meanwhile}
      </Notice>
    );
  return (
    <section className="card offer" aria-label="A missing model">
      <div>
        <h2>{title}</h2>
        <p className="muted small">
          {findReleased(name)?.summary} It comes once from huggingface.co, and then works offline.{meanwhile}
        </p>
      </div>
      <GetModel hubName={name} />
    </section>
  );
}

interface Props {
  /** The ready-made model in use. */
  toy: ModelRecord;
  usable: ModelRecord[];
  onChange: (changes: Scene) => void;
}

export function RealModelOffer({ toy, usable, onChange }: Props): ReactElement {
  const { hubName, summary } = REAL_MODEL;
  const real = findModel(usable, hubName);
  const { languages } = toy;
  const anew = { languages, contextSize: undefined, chosen: undefined, showsNonsense: undefined };
  return (
    <section className="card offer" aria-label="A real model">
      <div>
        <h2>For sentences of your own, use {shortName(hubName)}</h2>
        <p className="muted small">
          {toy.name} knows only {findReadyMade(toy.id)?.knows}.{' '}
          {real
            ? `${real.name} is in this browser.`
            : `${shortName(hubName)} comes once from huggingface.co, and then works offline.`}{' '}
          {summary}
        </p>
      </div>
      {real && translates(real, languages) ? (
        <Button variant="primary" onPress={() => onChange({ ...anew, model: hubName })}>
          Use {real.name}
        </Button>
      ) : (
        // With no model named, the scene turns to the real one as soon as that is stored.
        <GetModel hubName={hubName} onStart={() => onChange({ ...anew, model: undefined })} />
      )}
    </section>
  );
}
