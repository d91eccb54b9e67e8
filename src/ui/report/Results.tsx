/** A study's results, the same in the page and in the HTML report. Nothing here needs a script to be read. */
import type { ReactElement, ReactNode } from 'react';
import { formatCount, plural } from '../../base/wording';
import { FINDINGS_RULE, VERDICTS } from '../../studies/results/findings';
import type { Exhibits, Figure, Finding, Section, StudyResults } from '../../studies/results/types';
import type { FigureCell, Table } from '../../formats/table-export';
import { Badge } from '../components/Badge';
import { Card } from '../components/Card';
import { FigureTable } from '../components/FigureTable';
import { Notice } from '../components/Notice';
import { FigureDrawing } from './FigureDrawing';

/** What the page puts beside a table's or a figure's title. */
export type Actions = (exhibit: Table | Figure) => ReactNode;

const TONES = {
  appears: 'success',
  'some-seeds': 'warning',
  absent: 'error',
  inconclusive: 'neutral',
} as const;

/** These explain a whole result, so they come before it. */
const TRAINING_NOTES = ['languages', 'little-data', 'undertrained'] as const;

/** A table of more columns needs the page's whole width. */
const MOST_COLUMNS_IN_HALF = 6;

function plainFigure({ count, text }: FigureCell): ReactElement {
  return <span title={count === undefined ? undefined : `Measured on ${formatCount(count)}`}>{text}</span>;
}

function ExhibitList({ figures, tables, actions }: Exhibits & { actions?: Actions }): ReactElement[] {
  return [...figures, ...tables].map((exhibit, at) => (
    <div key={at}>
      <div className="heading">
        <h4>{exhibit.title}</h4>
        {actions?.(exhibit)}
      </div>
      {'rows' in exhibit ? (
        <FigureTable table={exhibit}>{plainFigure}</FigureTable>
      ) : (
        <FigureDrawing figure={exhibit} />
      )}
    </div>
  ));
}

export function SectionCard({ section, actions }: { section: Section; actions?: Actions }): ReactElement {
  const { title, description, own, published } = section;
  const tables = [...own.tables, ...(published?.tables ?? [])];
  const fits = published && tables.every(({ columns }) => columns.length <= MOST_COLUMNS_IN_HALF);
  return (
    <Card title={title} description={description}>
      <div className={fits ? 'study-exhibits columns' : 'study-exhibits stack'}>
        <div className="stack study-own">
          <h3>This run</h3>
          <ExhibitList {...own} actions={actions} />
        </div>
        {published && (
          <div className="stack study-published">
            <div>
              <h3>Quoted from the paper, not measured here</h3>
              <p className="small muted">
                {published.setting} <cite>{published.citation}</cite>
              </p>
            </div>
            <ExhibitList {...published} actions={actions} />
          </div>
        )}
      </div>
    </Card>
  );
}

function Findings({ findings }: { findings: Finding[] }): ReactElement {
  return (
    <Card title="Do the findings appear in this run?" description={FINDINGS_RULE}>
      <ul className="study-findings">
        {findings.map(({ claim, verdict, evidence }, at) => (
          <li key={at}>
            <Badge tone={TONES[verdict]}>{VERDICTS[verdict]}</Badge>
            <div>
              {claim}
              <p className="small muted">{evidence}</p>
            </div>
          </li>
        ))}
      </ul>
    </Card>
  );
}

function Method({ facts, notes }: StudyResults): ReactElement {
  return (
    <Card title="How it was run">
      <dl className="study-facts">
        {facts.map(({ label, text }) => (
          <div key={label}>
            <dt className="muted">{label}</dt>
            <dd>{text}</dd>
          </div>
        ))}
      </dl>
      {notes.length > 0 && (
        <details className="study-notes small">
          <summary>{plural(notes.length, 'note')} on the figures</summary>
          {notes.map(({ text }) => (
            <p key={text}>{text}</p>
          ))}
        </details>
      )}
    </Card>
  );
}

export function Results({ results, actions }: { results: StudyResults; actions?: Actions }): ReactElement {
  const { findings, sections, seeds, synthetic, notes } = results;
  const warnings = TRAINING_NOTES.flatMap((kind) => notes.find((note) => note.kind === kind) ?? []);
  return (
    <>
      <p className="muted">
        {seeds.length > 1
          ? `Each figure is the mean ± the standard deviation over ${plural(seeds.length, 'seed')}.`
          : 'These figures are from one seed, so they show no spread.'}
        {synthetic &&
          ' The data is synthetic: compare the pattern with a paper’s, and not the size of the figures.'}
      </p>
      {warnings.map(({ text }) => (
        <Notice key={text} tone="warning">
          {text}
        </Notice>
      ))}
      {findings.length > 0 && <Findings findings={findings} />}
      {sections.map((section, at) => (
        <SectionCard key={at} section={section} actions={actions} />
      ))}
      <Method {...results} />
    </>
  );
}
