import type { ReactElement, ReactNode } from 'react';
import { formatCount } from '../../../base/wording';
import { describeComparison, significanceMark } from '../../../metrics/report-format';
import { legendOf, type FigureCell, type Table } from '../../../formats/table-export';
import { TableExport } from '../../charts/ExportMenu';
import { Card } from '../../components/Card';
import { FigureTable } from '../../components/FigureTable';
import { Term } from '../../components/Term';

/** A figure shows its count, test and signature when pressed. */
function explainedFigure({ text, interval, comparison, count, signature }: FigureCell): ReactElement {
  const details = (
    <div className="stack small">
      <p>
        {count !== undefined && `Measured on ${formatCount(count)}.`}
        {comparison && ` Against the first system: ${describeComparison(comparison)}.`}
      </p>
      <code className="signature">{signature}</code>
    </div>
  );
  return (
    <>
      {comparison?.significant && (
        <span
          className="significance-arrow"
          role="img"
          aria-label={comparison.difference > 0 ? 'higher' : 'lower'}
        >
          {comparison.difference > 0 ? '▲' : '▼'}
        </span>
      )}
      {signature ? <Term meaning={details}>{text}</Term> : text}
      <span className="significance-mark">{significanceMark(comparison)}</span>
      {interval && <span className="interval">{interval.text}</span>}
    </>
  );
}

interface Props {
  table: Table;
  description?: string;
  /** Stresses the cells in which row and column agree. */
  hasDiagonal?: boolean;
  /** Controls that choose what the table shows. */
  children?: ReactNode;
}

export function TableCard({ table, description, hasDiagonal, children }: Props): ReactElement {
  const legend = legendOf(table);
  return (
    <Card title={table.title} description={description} actions={<TableExport table={table} />}>
      <div className="chart-controls">{children}</div>
      <div className="marked-figures">
        <FigureTable {...{ table, hasDiagonal }}>{explainedFigure}</FigureTable>
      </div>
      {legend && <p className="muted small">{legend}</p>}
    </Card>
  );
}
