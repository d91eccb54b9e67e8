import type { ReactElement } from 'react';
import { formatCount } from '../../../base/wording';
import { readsContext } from '../../../corpus/scheme';
import { hasContext, NOISE_FLOOR, type Cue, type Explanation } from '../../../inspector/inspection';
import { formatList } from '../../../metrics/report-format';
import { Notice } from '../../components/Notice';
import { Term } from '../../components/Term';
import { MEANINGS } from '../../glossary';
import { useAsync } from '../../hooks';
import { engine, unlessStale } from '../../workers/engine';
import { CueDiagram } from './CueDiagram';
import { choiceOf, type Focus } from './inspect';
import { Meter, Probabilities } from './Probabilities';
import { formatGain } from './ShadedWords';

const CUES_SHOWN = 4;
const ORIGINS_SHOWN = 2;

type Explained = Focus & Explanation & { word: number };

const wordAt = ({ sentence }: Focus, { side, line, word }: Cue): string =>
  sentence[side][line].words[word].text;

function times(nats: number): string {
  const factor = Math.exp(Math.abs(nats));
  return factor < 10 ? factor.toFixed(1) : factor < 1e4 ? formatCount(Math.round(factor)) : 'over 10,000';
}

function verdict(explained: Explained): string {
  const { model, sentence, word, cues, origins } = explained;
  const quoted = `“${sentence.target.words[word].text}”`;
  const gain = sentence.pcxmi[word];
  if (!readsContext(model.scheme))
    return `${model.name} reads no context, so ${quoted} comes from the sentence alone.`;
  if (!hasContext(sentence))
    return `This sentence has no context, so ${quoted} comes from the sentence alone.`;
  if (Math.abs(gain) < NOISE_FLOOR) return `Context makes no real difference to ${quoted}.`;
  if (gain < 0)
    return `Context makes ${quoted} ${times(gain)} times less likely, though the model still chose it.`;
  const effect = `Context makes ${quoted} ${times(gain)} times as likely`;
  if (cues.length === 0) return `${effect}, but no one word of it is responsible.`;
  const sources = formatList(
    origins.toSorted((a, b) => a.word - b.word).map((origin) => `“${wordAt(explained, origin)}”`),
  );
  return `${effect}, mostly through “${wordAt(explained, cues[0])}”${sources && `, which comes from ${sources}`}.`;
}

function Cues({ explained }: { explained: Explained }): ReactElement {
  const { cues, sentence, word } = explained;
  return (
    <table className="meters" aria-label="Cues">
      <thead>
        <tr>
          <th>Cue</th>
          <th className="with-context">
            <Term meaning={MEANINGS.occlusion}>Lost when hidden</Term>
          </th>
        </tr>
      </thead>
      <tbody>
        {cues.map((cue, at) => (
          <tr key={at}>
            <th scope="row">
              <bdi>{wordAt(explained, cue)}</bdi>{' '}
              <span className="small muted">{cue.side === 'sourceContext' ? 'source' : 'target'}</span>
            </th>
            <td className="with-context">
              <Meter share={cue.effect / Math.max(cues[0].effect, sentence.pcxmi[word])}>
                {cue.effect.toFixed(2)}
              </Meter>
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

interface Props {
  focus: Focus;
  /** Stops the search for cues, which would hold up the translation that replaces the focus. */
  outdated: boolean;
  onPick: (word: number) => void;
}

export function Why({ focus, outdated, onPick }: Props): ReactElement {
  const { model, sentence, word } = focus;
  // The answer carries its own focus, so that arcs are never drawn over other words than their own.
  const { value, error, loading } = useAsync(
    async (signal): Promise<Explained | undefined> => {
      if (word === undefined) return undefined;
      const found = await unlessStale(signal, () =>
        engine.explainWord(choiceOf(model), sentence, word, signal),
      );
      const [cues, origins] = [found.cues.slice(0, CUES_SHOWN), found.origins.slice(0, ORIGINS_SHOWN)];
      return { ...focus, ...found, word, cues, origins };
    },
    [model.id, focus.index, JSON.stringify(sentence), word],
    outdated,
  );
  if (error) return <Notice tone="error">{error}</Notice>;
  if (!value)
    return (
      <p className="muted inspector-waiting">
        {word === undefined ? 'The model wrote nothing.' : 'Looking for cues…'}
      </p>
    );

  const inContext = hasContext(value.sentence);
  const choices = value.alternatives.map((one) => ({
    ...one,
    withContext: inContext ? one.withContext : undefined,
  }));
  return (
    <div className="why" aria-busy={loading}>
      <CueDiagram {...value} onPick={onPick} />
      <p className="verdict" role="status">
        {verdict(value)}{' '}
        {inContext && (
          <span className="small muted number">
            P-CXMI&nbsp;{formatGain(value.sentence.pcxmi[value.word])}
          </span>
        )}
      </p>
      <div className="why-figures">
        <Probabilities title="Alternatives" choices={choices} />
        {value.cues.length > 0 && <Cues explained={value} />}
      </div>
    </div>
  );
}
