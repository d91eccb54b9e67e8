import { useEffect, useRef, type ReactElement } from 'react';
import { textOf, type InspectedSentence } from '../../../study/inspection';
import type { Scene } from '../../../study/scene';
import { Term } from '../../components/Term';
import { plural } from '../../format';
import { MEANINGS } from '../../glossary';
import { differingWords, markDifferences } from './differences';
import type { Focus, Inspection } from './inspect';
import { ShadedWords } from './ShadedWords';

interface Props {
  inspection: Inspection;
  focus: Focus;
  stale: boolean;
  onPick: (chosen: NonNullable<Scene['chosen']>) => void;
}

function Marked({ text, against }: { text: string; against: string }): ReactElement {
  const [stretches] = markDifferences(text, against);
  return <>{stretches.map((part, at) => (part.differs ? <mark key={at}>{part.text}</mark> : part.text))}</>;
}

function summarise({ models, rows }: Inspection): string {
  const count = (test: (sentences: InspectedSentence[]) => boolean): string =>
    `${rows.filter(({ inspected }) => test(inspected)).length} of ${plural(rows.length, 'sentence')}`;
  if (models.length > 1)
    return `The models differ in ${count(([a, b]) => textOf(a.target) !== textOf(b.target))}.`;
  if (models[0].scheme.kind === 'sentence')
    return 'This model reads no context, so there is nothing to compare.';
  return `Context changes ${count(([{ target, alone }]) => textOf(target) !== alone)}.`;
}

function SentenceRows({
  inspection,
  index,
  focus,
  onPick,
}: Omit<Props, 'stale'> & { index: number }): ReactElement {
  const { models, rows } = inspection;
  const { source, position, inspected } = rows[index];
  const readers = models.map(({ scheme }) => scheme.kind !== 'sentence');
  // Everything is marked against one translation: that of the first model that reads context.
  const main = Math.max(0, readers.indexOf(true));
  const reference = textOf(inspected[main].target);
  const others = [inspected[main].alone, ...inspected.map(({ target }) => textOf(target))];

  return (
    <tbody
      className={position === 0 ? 'opens-document' : undefined}
      data-current={index === focus.index || undefined}
    >
      {inspected.map((sentence, m) => {
        const words = (
          <ShadedWords
            label={`Sentence ${index + 1}, by ${models[m].name}`}
            sentence={sentence}
            chosen={index === focus.index && m === Number(focus.second) ? focus.word : undefined}
            differs={differingWords(sentence.target.words, m === main ? others : [reference])}
            onPick={(word) => onPick({ sentence: index, word, ...(m > 0 && { second: true }) })}
          />
        );
        return (
          <tr key={m}>
            {m === 0 && (
              <th scope="rowgroup" rowSpan={models.length} dir="auto" data-number={index + 1}>
                {source}
              </th>
            )}
            {models.length > 1 && <td className="by-model">{models[m].name}</td>}
            <td dir="auto">
              {readers[m] ? <Marked text={sentence.alone} against={textOf(sentence.target)} /> : words}
            </td>
            {readers.includes(true) && (
              <td dir="auto" className="with-context">
                {readers[m] ? words : <span className="muted small">reads no context</span>}
              </td>
            )}
          </tr>
        );
      })}
    </tbody>
  );
}

export function Translations({ stale, ...props }: Props): ReactElement {
  const { inspection, focus } = props;
  const { models, rows } = inspection;
  const readsContext = models.some(({ scheme }) => scheme.kind !== 'sentence');
  const frame = useRef<HTMLDivElement>(null);

  // Only the table scrolls: the page stays where the user is typing.
  useEffect(() => {
    const [table, row] = [frame.current, frame.current?.querySelector<HTMLElement>('[data-current]')];
    if (!table || !row) return;
    const [top, bottom] = [row.offsetTop - 2 * row.offsetHeight, row.offsetTop + row.offsetHeight];
    if (bottom < table.scrollTop + 2 * row.offsetHeight || bottom > table.scrollTop + table.clientHeight)
      table.scrollTop = Math.max(top, Math.min(row.offsetTop - 32, bottom - table.clientHeight));
  }, [focus.index]);

  return (
    <div className="translations">
      <div ref={frame} className="translations-frame">
        <table className="comparison" aria-label="Translations" aria-busy={stale}>
          <thead>
            <tr>
              <th>Source</th>
              {models.length > 1 && <th className="by-model">Model</th>}
              <th>Without context</th>
              {readsContext && <th className="with-context">With context</th>}
            </tr>
          </thead>
          {rows.map((_, index) => (
            <SentenceRows key={index} index={index} {...props} />
          ))}
        </table>
      </div>
      <div className="translations-key small muted">
        <p role="status">{summarise(inspection)}</p>
        <p>
          <mark>differs</mark>
          {readsContext && (
            <span>
              <span className="shade-scale" aria-hidden /> helped by context (
              <Term meaning={MEANINGS.pcxmi}>P-CXMI</Term>)
            </span>
          )}
        </p>
      </div>
    </div>
  );
}
