import { memo, useEffect, useRef, type ReactElement } from 'react';
import { plural } from '../../../base/wording';
import { readsContext, readsTargetContext } from '../../../corpus/scheme';
import { textOf, type InspectedSentence } from '../../../inspector/inspection';
import type { ModelRecord } from '../../../library/records';
import type { Scene } from '../../../inspector/scene';
import { Term } from '../../components/Term';
import { MEANINGS } from '../../glossary';
import { differingWords, markDifferences } from './differences';
import type { Focus, Inspection, Row } from './inspect';
import { ShadedWords } from './ShadedWords';

interface Props {
  inspection: Inspection;
  /** Absent where no translation is shown. */
  focus?: Focus;
  stale: boolean;
  showsNonsense: boolean;
  /** Takes the summary's place. */
  activity?: string;
  onChange: (changes: Scene) => void;
  onPick: (chosen: NonNullable<Scene['chosen']>) => void;
}

function Marked({ text, against }: { text: string; against: string }): ReactElement {
  const [stretches] = markDifferences(text, against);
  return <>{stretches.map((part, at) => (part.differs ? <mark key={at}>{part.text}</mark> : part.text))}</>;
}

function summarise({ models, rows: all }: Inspection): string {
  const rows = all.filter(({ doubts }) => !doubts.some(Boolean));
  if (rows.length === 0) return 'This text is beyond what the model knows.';
  const count = (test: (sentences: InspectedSentence[]) => boolean): string =>
    `${rows.filter(({ inspected }) => test(inspected)).length} of ${plural(rows.length, 'sentence')}`;
  if (models.length > 1)
    return `The models differ in ${count(([a, b]) => textOf(a.target) !== textOf(b.target))}.`;
  if (!readsContext(models[0].scheme)) return 'This model reads no context, so there is nothing to compare.';
  return `Context changes ${count(([{ target, alone }]) => textOf(target) !== alone)}.`;
}

/** A model under one condition. Words can be picked in each model's last column. */
interface Column {
  model: number;
  withContext: boolean;
  pickable: boolean;
  title: string;
}

/** Columns without context come first, so that the eye ends on what context did. */
function columnsOf(models: ModelRecord[]): Column[] {
  const columns = models.map(({ scheme }, model): Column[] => {
    const reads = readsContext(scheme);
    const without = { model, withContext: false, pickable: !reads, title: 'Without context' };
    return reads ? [without, { model, withContext: true, pickable: true, title: 'With context' }] : [without];
  });
  return columns.sort((a, b) => a.length - b.length).flat();
}

interface RowProps extends Pick<Inspection, 'models'>, Pick<Props, 'onPick' | 'showsNonsense'> {
  row: Row;
  index: number;
  /** Only in the row that has it. */
  focus?: Focus;
}

/** Each answer of the engine is a new copy, in which most rows are as they were. */
const sameRow = (a: RowProps, b: RowProps): boolean =>
  a.index === b.index &&
  a.focus === b.focus &&
  a.onPick === b.onPick &&
  a.showsNonsense === b.showsNonsense &&
  a.models.length === b.models.length &&
  a.models.every((model, at) => model === b.models[at]) &&
  (a.row === b.row || JSON.stringify(a.row) === JSON.stringify(b.row));

const SentenceRow = memo(function SentenceRow(props: RowProps): ReactElement {
  const { models, row, index, focus, showsNonsense, onPick } = props;
  const { source, position, given, inspected, doubts } = row;
  const outputs = inspected.map(({ target }) => textOf(target));
  const compared = outputs.filter((_, model) => showsNonsense || !doubts[model]);
  return (
    <tr className={position === 0 ? 'opens-document' : undefined} data-current={focus && true}>
      <th scope="row">
        <span className="sentence-number" aria-hidden data-number={index + 1} />
        <bdi>{source}</bdi>
      </th>
      {columnsOf(models).map(({ model, pickable, title }, at) => {
        const sentence = inspected[model];
        if (doubts[model] && !showsNonsense)
          return (
            pickable && (
              <td key={at} className="withheld" colSpan={readsContext(models[model].scheme) ? 2 : 1}>
                <p>
                  <b>Not translated.</b> {doubts[model]}
                </p>
              </td>
            )
          );
        return (
          <td key={at} dir="auto" data-label={`${models[model].name}, ${title.toLowerCase()}`}>
            {pickable ? (
              <ShadedWords
                label={`Sentence ${index + 1}, by ${models[model].name}`}
                sentence={sentence}
                chosen={focus && model === Number(focus.second) ? focus.word : undefined}
                differs={differingWords(sentence.target.words, [sentence.alone, ...compared])}
                onPick={(word) => onPick({ sentence: index, word, ...(model > 0 && { second: true }) })}
              />
            ) : (
              <Marked text={sentence.alone} against={outputs[model]} />
            )}
            {pickable && doubts[model] && (
              <p className="doubt">
                <b>Not a translation.</b> {doubts[model]}
              </p>
            )}
            {pickable && given && readsTargetContext(models[model].scheme) && (
              <p className="small context-text">
                As context: <bdi>{given}</bdi>
              </p>
            )}
          </td>
        );
      })}
    </tr>
  );
}, sameRow);

export function Translations(props: Props): ReactElement {
  const { inspection, focus, stale, showsNonsense, activity, onChange, onPick } = props;
  const { models, rows } = inspection;
  const columns = columnsOf(models);
  const shaded = columns.some(({ withContext }) => withContext);
  const doubted = rows.some(({ doubts }) => doubts.some(Boolean));
  const frame = useRef<HTMLDivElement>(null);

  // Only the table scrolls: the page stays where the user is typing.
  useEffect(() => {
    const [table, row] = [frame.current, frame.current?.querySelector<HTMLElement>('[data-current]')];
    if (!table || !row) return;
    const top = row.offsetTop - (table.querySelector('thead')?.offsetHeight ?? 0);
    const bottom = row.offsetTop + row.offsetHeight - table.clientHeight;
    table.scrollTop = Math.min(top, Math.max(table.scrollTop, bottom));
  }, [focus?.index]);

  return (
    <div className="translations">
      <div ref={frame} className="translations-frame">
        <table className="comparison" aria-label="Translations" aria-busy={stale} data-models={models.length}>
          <thead>
            <tr>
              <th>Source</th>
              {columns.map(({ model, withContext, title }, at) => (
                <th key={at} className={withContext ? 'with-context' : undefined}>
                  {models.length > 1 && <span className="by-model">{models[model].name} </span>}
                  {title}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map((row, index) => (
              <SentenceRow
                key={index}
                {...{ models, row, index, showsNonsense, onPick }}
                focus={index === focus?.index ? focus : undefined}
              />
            ))}
          </tbody>
        </table>
      </div>
      <div className="translations-key small muted">
        <p role="status" className={activity && 'working'}>
          {activity ?? summarise(inspection)}
        </p>
        {doubted && (
          <button className="term" onClick={() => onChange({ showsNonsense: !showsNonsense })}>
            {showsNonsense ? 'Hide what it wrote' : 'Show what it wrote anyway'}
          </button>
        )}
        {focus && (
          <p>
            <mark>differs</mark>
            {shaded && (
              <span>
                <span className="shade-scale" aria-hidden /> helped by context (
                <Term meaning={MEANINGS.pcxmi}>P-CXMI</Term>)
              </span>
            )}
          </p>
        )}
      </div>
    </div>
  );
}
