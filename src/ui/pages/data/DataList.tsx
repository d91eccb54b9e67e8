import type { ReactElement, ReactNode } from 'react';
import { Link } from 'wouter';
import { plural } from '../../../base/wording';
import type { CorpusRecord, SetRecord } from '../../../library/records';
import { SyntheticBadge } from '../../components/Badge';
import { Card } from '../../components/Card';
import { RecordActions } from '../../components/RecordActions';
import { languagesLabel } from './labels';

export function factsOf(record: CorpusRecord | SetRecord): string {
  const size =
    'items' in record
      ? [plural(record.items, 'item')]
      : [plural(record.documents, 'document'), plural(record.pairs, 'pair')];
  return [languagesLabel(record.languages), ...size].join(' · ');
}

interface Props {
  title: string;
  description: ReactNode;
  collection: 'corpora' | 'sets';
  records: (CorpusRecord | SetRecord)[];
  /** What to do while there are none. */
  empty: string;
}

export function DataList({ title, description, collection, records, empty }: Props): ReactElement {
  return (
    <Card title={title} description={description}>
      {records.length === 0 && <p className="muted">{empty}</p>}
      {records.length > 0 && (
        <ul className="record-list">
          {records.map((record) => (
            <li key={record.id}>
              <div>
                <div className="row">
                  <Link href={`/data/${collection === 'corpora' ? 'corpus' : 'set'}/${record.id}`}>
                    {record.name}
                  </Link>
                  {record.synthetic && <SyntheticBadge />}
                </div>
                <p className="muted small">{factsOf(record)}</p>
              </div>
              <RecordActions collection={collection} record={record} />
            </li>
          ))}
        </ul>
      )}
    </Card>
  );
}
