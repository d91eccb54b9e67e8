/** A corpus in figures: Table 1 of TANDO, sentence lengths, and test sentences that are also in training. */
import type { ReactElement } from 'react';
import { formatCount, plural } from '../../../base/wording';
import { overlapWarning } from '../../../corpus/overlap';
import type { CorpusStatistics } from '../../../corpus/statistics';
import type { CorpusSurvey } from '../../../corpus/survey';
import { CORPUS_TABLE_LEGEND, corpusTable } from '../../../library/corpus-tools/corpus-table';
import { TableExport } from '../../charts/ExportMenu';
import { Card } from '../../components/Card';
import { DataTable } from '../../components/DataTable';
import { Disclosure } from '../../components/Disclosure';
import { Notice } from '../../components/Notice';
import type { Loaded } from '../../hooks';
import { LengthHistogram } from './LengthHistogram';
import { PairList } from './PairList';
import { Preview } from './Preview';

/** An export has them all. */
const DOMAINS_SHOWN = 30;

function Sizes({ statistics }: { statistics: CorpusStatistics }): ReactElement {
  const { domains } = statistics;
  const { title, columns, rows } = corpusTable({ ...statistics, domains: domains.slice(0, DOMAINS_SHOWN) });
  return (
    <Card
      title={title}
      description={CORPUS_TABLE_LEGEND}
      actions={<TableExport table={corpusTable(statistics)} />}
    >
      <DataTable label={title}>
        <thead>
          <tr>
            {columns.map((heading, column) => (
              <th key={heading} scope="col" className={column > 0 ? 'number' : undefined}>
                {heading}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(([domain, ...cells], row) => (
            <tr key={row}>
              <th scope="row">{domain}</th>
              {cells.map((cell, column) => (
                <td key={column} className="number">
                  {cell ?? '–'}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </DataTable>
      {domains.length > DOMAINS_SHOWN && (
        <p className="muted small">The export has all {plural(domains.length, 'domain')}.</p>
      )}
    </Card>
  );
}

function Overlaps({ overlaps }: Pick<CorpusSurvey, 'overlaps'>): ReactElement {
  const harmless = overlaps.filter(({ name, overlap }) => !overlapWarning(name, overlap));
  return (
    <>
      {overlaps.map(({ name, overlap }, index) => {
        const warning = overlapWarning(name, overlap);
        return (
          warning && (
            <Notice key={index} tone="warning">
              {warning}
              <Disclosure title="Some of them">
                <PairList label={`Sentences of ${name}`} pairs={overlap.examples} total={overlap.sentences} />
              </Disclosure>
            </Notice>
          )
        );
      })}
      {harmless.length > 0 && (
        <Notice tone="success">
          Few or no test sentences are also in training:{' '}
          {harmless
            .map(
              ({ name, overlap }) =>
                `${formatCount(overlap.sentences)} of ${formatCount(overlap.total)} in ${name}`,
            )
            .join(', ')}
          .
        </Notice>
      )}
    </>
  );
}

export function Survey({ of }: { of: Loaded<CorpusSurvey> }): ReactElement {
  return (
    <Preview of={of}>
      {({ statistics, overlaps }) => (
        <>
          <Sizes statistics={statistics} />
          <Overlaps overlaps={overlaps} />
          <LengthHistogram lengths={statistics.lengths} />
        </>
      )}
    </Preview>
  );
}
