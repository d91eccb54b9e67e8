import type { ReactElement, ReactNode } from 'react';
import { describeComparison, significanceMark } from '../../../study/report-format';
import { exportTable, figuresIn, legendOf, type Cell, type Table } from '../../../study/table-export';
import { ExportMenu } from '../../charts/ExportMenu';
import { Card } from '../../components/Card';
import { DataTable } from '../../components/DataTable';
import { Term } from '../../components/Term';

const FORMATS = [
  { format: 'csv', label: 'CSV', extension: 'csv' },
  { format: 'markdown', label: 'Markdown', extension: 'md' },
  { format: 'latex', label: 'LaTeX', extension: 'tex' },
] as const;

/** A figure shows its count, test and signature when pressed. */
function CellContent({ cell }: { cell: Cell }): ReactNode {
  if (typeof cell !== 'object') return cell ?? '–';
  const { text, interval, comparison, count, signature } = cell;
  const details = (
    <div className="stack small">
      <p>
        Measured on {count?.toLocaleString('en')}.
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
  const choices = FORMATS.map(({ format, ...choice }) => ({
    ...choice,
    content: () => exportTable(table, format),
  }));
  const classes = table.columns.map((_, column) =>
    figuresIn(table, column).length > 0 ? 'number figure-column' : undefined,
  );
  const legend = legendOf(table);
  return (
    <Card
      title={table.title}
      description={description}
      actions={<ExportMenu title={table.title} choices={choices} />}
    >
      <div className="chart-controls">{children}</div>
      <DataTable label={table.title}>
        <thead>
          <tr>
            {table.columns.map((heading, column) => (
              <th key={column} scope="col" className={classes[column]}>
                {heading}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {table.rows.map(([name, ...cells], row) => (
            <tr key={row}>
              <th scope="row">
                <CellContent cell={name} />
              </th>
              {cells.map((cell, column) => (
                <td
                  key={column}
                  className={classes[column + 1]}
                  data-agrees={(hasDiagonal && row === column) || undefined}
                >
                  <CellContent cell={cell} />
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </DataTable>
      {legend && <p className="muted small">{legend}</p>}
    </Card>
  );
}
