import type { ReactElement } from 'react';
import { findModel } from '../../../inspector/scene';
import { REAL_MODEL, shortName } from '../../../library/ready-made/released';
import { LinkButton } from '../../components/Button';
import { GetModel } from '../../components/GetModel';
import { useLibrary } from '../../stores/library';

/** The step from the example's toys to real language. */
export function RealModel(): ReactElement {
  const { hubName, summary, caution } = REAL_MODEL;
  const stored = useLibrary(({ models }) => findModel(models, hubName));
  return (
    <section className="card offer" aria-label="A real model">
      <div>
        <h2 aria-live="polite">
          {stored
            ? `${stored.name} is in this browser, and works offline`
            : `For sentences of your own, get ${shortName(hubName)}`}
        </h2>
        <p className="muted small">
          {summary} {caution} {!stored && 'From huggingface.co, once.'}
        </p>
      </div>
      {stored ? (
        <LinkButton to={`/translate/${stored.id}`} variant="primary" size="large">
          Translate your own text
        </LinkButton>
      ) : (
        <GetModel hubName={hubName} size="large" />
      )}
    </section>
  );
}
