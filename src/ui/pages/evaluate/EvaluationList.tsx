import type { ReactElement } from 'react';
import { Link } from 'wouter';
import type { EvaluationRecord } from '../../../study/records';
import { Card } from '../../components/Card';
import { DataTable } from '../../components/DataTable';
import { RecordActions } from '../../components/RecordActions';
import { formatDate } from '../../format';

export function EvaluationList({ evaluations }: { evaluations: EvaluationRecord[] }): ReactElement {
  return (
    <Card title="Your evaluations">
      <DataTable label="Your evaluations">
        <thead>
          <tr>
            <th scope="col">Name</th>
            <th scope="col">Systems</th>
            <th scope="col">Made</th>
            <th scope="col">
              <span className="visually-hidden">Actions</span>
            </th>
          </tr>
        </thead>
        <tbody>
          {evaluations.map((record) => (
            <tr key={record.id}>
              <th scope="row">
                <Link href={`/evaluate/${record.id}`}>{record.name}</Link>
              </th>
              <td>{record.systems.map(({ name }) => name).join(', ')}</td>
              <td className="muted">{formatDate(record.createdAt)}</td>
              <td className="number">
                <RecordActions collection="evaluations" record={record} />
              </td>
            </tr>
          ))}
        </tbody>
      </DataTable>
    </Card>
  );
}
