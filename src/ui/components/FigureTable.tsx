import type { ReactElement, ReactNode } from 'react';
import { figuresIn, type Cell, type FigureCell, type Table } from '../../formats/table-export';
import { DataTable } from './DataTable';

interface Props {
  table: Table;
  /** Stresses the cells in which row and column agree. */
  hasDiagonal?: boolean;
  /** Draws a figure. */
  children: (figure: FigureCell) => ReactNode;
}

/** A table of results, whose first column names its rows. */
export function FigureTable({ table, hasDiagonal, children }: Props): ReactElement {
  const isText = (column: number): boolean =>
    figuresIn(table, column).length === 0 && table.rows.some((row) => row[column] !== undefined);
  const classes = table.columns.map((_, column) => (column === 0 || isText(column) ? undefined : 'number'));
  const draw = (cell: Cell): ReactNode => (typeof cell === 'object' ? children(cell) : (cell ?? '–'));
  return (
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
            <th scope="row">{draw(name)}</th>
            {cells.map((cell, column) => (
              <td
                key={column}
                className={classes[column + 1]}
                data-agrees={(hasDiagonal && row === column) || undefined}
              >
                {draw(cell)}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </DataTable>
  );
}
