/** The questions about one translation. Native inputs, so that an unanswered one can say so and still take keys. */
import { useId, type ReactElement } from 'react';
import { QUALITY, type Judgement, type Passage } from '../../../library/ratings/task';
import { Card } from '../../components/Card';

const MIDDLE = 3.6;

export function PassageText({ passage, language }: { passage: Passage; language?: string }): ReactElement {
  return (
    <span lang={language} dir="auto">
      <span className="context-text">{passage.context.join(' ')}</span> <b>{passage.sentence || '∅'}</b>
    </span>
  );
}

interface FieldProps<Value> {
  value?: Value;
  onChange: (value: Value) => void;
}

function QualityField(props: FieldProps<number> & { label: string; autoFocus: boolean }): ReactElement {
  const { label, value, onChange, autoFocus } = props;
  return (
    <label
      className="rating-field"
      data-question="quality"
      data-unanswered={value === undefined || undefined}
    >
      <span>{label}</span>
      <input
        type="range"
        autoFocus={autoFocus}
        min={QUALITY.lowest}
        max={QUALITY.highest}
        step={QUALITY.step}
        value={value ?? MIDDLE}
        aria-valuetext={value?.toFixed(1) ?? 'not rated'}
        onChange={(event) => onChange(Number(event.target.valueAsNumber.toFixed(1)))}
        // A click on the resting thumb changes nothing, and is still an answer.
        onPointerUp={(event) => value === undefined && onChange(event.currentTarget.valueAsNumber)}
        onKeyDown={({ key, ctrlKey, metaKey, altKey }) =>
          /^[1-6]$/.test(key) && !ctrlKey && !metaKey && !altKey && onChange(Number(key))
        }
      />
      <b className="number" aria-hidden>
        {value?.toFixed(1) ?? '–'}
      </b>
    </label>
  );
}

function PronounField({ value, onChange }: FieldProps<boolean>): ReactElement {
  const id = useId();
  return (
    <div
      className="rating-field"
      role="radiogroup"
      aria-labelledby={id}
      data-question="pronoun"
      onKeyDown={({ key, ctrlKey, metaKey, altKey }) =>
        /^[yn]$/i.test(key) && !ctrlKey && !metaKey && !altKey && onChange(key.toLowerCase() === 'y')
      }
    >
      <span id={id}>Pronoun correct?</span>
      <span className="row">
        {[true, false].map((right) => (
          <label key={String(right)}>
            <input type="radio" name={id} checked={value === right} onChange={() => onChange(right)} />{' '}
            {right ? 'Yes' : 'No'}
          </label>
        ))}
      </span>
    </div>
  );
}

interface Props {
  /** From 0, in the order shown. */
  place: number;
  passage: Passage;
  language?: string;
  judgement: Judgement;
  onChange: (change: Judgement) => void;
}

export function TranslationCard({ place, passage, language, judgement, onChange }: Props): ReactElement {
  const hasContext = passage.context.length > 0;
  return (
    <Card title={`Translation ${'ABCD'[place]}`}>
      <p className="rating-translation">
        <PassageText passage={passage} language={language} />
      </p>
      <div>
        {hasContext && (
          <QualityField
            label="Quality of the context"
            autoFocus={place === 0}
            value={judgement.context}
            onChange={(context) => onChange({ context })}
          />
        )}
        <QualityField
          label="Quality of the last sentence"
          autoFocus={place === 0 && !hasContext}
          value={judgement.sentence}
          onChange={(sentence) => onChange({ sentence })}
        />
        <PronounField value={judgement.pronoun} onChange={(pronoun) => onChange({ pronoun })} />
      </div>
    </Card>
  );
}
