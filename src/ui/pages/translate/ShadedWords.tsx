import { Fragment, type CSSProperties, type KeyboardEvent, type ReactElement } from 'react';
import { Toolbar } from 'react-aria-components';
import { NOISE_FLOOR, type InspectedSentence } from '../../../inspector/inspection';

/** The P-CXMI that gets the deepest shade. The scale is fixed, so that shades compare across sentences. */
const DEEPEST = 2;

export const formatGain = (nats: number): string =>
  `${nats <= -0.005 ? '−' : '+'}${Math.abs(nats).toFixed(2)}`;

/** From 0 to 1, for the stylesheet. */
export const strength = (share: number): CSSProperties =>
  ({ '--strength': Math.min(1, share) }) as CSSProperties;

interface Props {
  label: string;
  sentence: InspectedSentence;
  chosen?: number;
  /** For each word, whether it is marked as a difference. */
  differs?: boolean[];
  onPick: (word: number) => void;
}

/** A translation whose words can be picked. It is one stop for Tab, and arrow keys move within it. */
export function ShadedWords({ label, sentence, chosen, differs, onPick }: Props): ReactElement {
  if (sentence.target.words.length === 0) return <span className="muted">(nothing)</span>;
  function press(event: KeyboardEvent, word: number): void {
    if (event.key !== 'Enter' && event.key !== ' ') return;
    event.preventDefault();
    onPick(word);
  }
  return (
    <Toolbar aria-label={label} className="shaded-words">
      {sentence.target.words.map(({ text, space }, at) => {
        const gain = sentence.pcxmi[at];
        const shade = gain >= NOISE_FLOOR ? 'word-helped' : gain <= -NOISE_FLOOR ? 'word-hindered' : '';
        return (
          <Fragment key={at}>
            {space}
            {/* A span, because a button would not wrap as text does. */}
            <span
              role="button"
              tabIndex={0}
              aria-pressed={at === chosen}
              title={`P-CXMI ${formatGain(gain)}`}
              className={`word ${shade}`}
              style={strength(Math.abs(gain) / DEEPEST)}
              onClick={() => onPick(at)}
              onKeyDown={(event) => press(event, at)}
            >
              {differs?.[at] ? <mark>{text}</mark> : text}
            </span>
          </Fragment>
        );
      })}
    </Toolbar>
  );
}
