import type { ReactElement } from 'react';
import { markDifferences, type Stretch } from './differences';

export interface Row {
  source: string;
  /** The first sentence of a document has no context. */
  opensDocument: boolean;
  withoutContext: string;
  /** Absent for a model that reads no context. */
  withContext?: string;
}

function Marked({ stretches }: { stretches: Stretch[] }): ReactElement {
  return (
    <>{stretches.map(({ text, differs }, index) => (differs ? <mark key={index}>{text}</mark> : text))}</>
  );
}

function ComparisonRow({ source, opensDocument, withoutContext, withContext }: Row): ReactElement {
  const [left, right] = markDifferences(withoutContext, withContext ?? withoutContext);
  return (
    <tr className={opensDocument ? 'opens-document' : undefined}>
      <th scope="row" dir="auto">
        {source}
      </th>
      <td dir="auto">
        <Marked stretches={left} />
      </td>
      {withContext !== undefined && (
        <td dir="auto" className="with-context">
          <Marked stretches={right} />
        </td>
      )}
    </tr>
  );
}

export function Comparison({ rows, stale }: { rows: Row[]; stale: boolean }): ReactElement {
  return (
    <table className="data-table comparison" aria-label="Translations" aria-busy={stale}>
      <thead>
        <tr>
          <th>Source</th>
          <th>Without context</th>
          {rows[0].withContext !== undefined && <th className="with-context">With context</th>}
        </tr>
      </thead>
      <tbody>
        {rows.map((row, index) => (
          <ComparisonRow key={index} {...row} />
        ))}
      </tbody>
    </table>
  );
}
