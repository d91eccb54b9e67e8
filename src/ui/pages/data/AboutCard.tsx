/** What the pages of a corpus and of a set have in common. */
import type { ReactElement, ReactNode } from 'react';
import type { CorpusRecord, SetRecord } from '../../../library/records';
import { Card } from '../../components/Card';
import { formatDate } from '../../format';

export function Fact({ name, children }: { name: string; children: ReactNode }): ReactElement {
  return (
    <div>
      <dt className="muted small">{name}</dt>
      <dd>{children}</dd>
    </div>
  );
}

interface Props {
  record: CorpusRecord | SetRecord;
  actions: ReactNode;
  /** Further `Fact`s. */
  children: ReactNode;
}

/** Its card: what it holds, where it came from, and each step since. */
export function AboutCard({ record, actions, children }: Props): ReactElement {
  return (
    <Card title="About" actions={actions}>
      <dl className="data-facts">
        {children}
        <Fact name="Stored">{formatDate(record.createdAt)}</Fact>
        <Fact name="Fingerprint">
          <code>{record.hash}</code>
        </Fact>
      </dl>
      <ul className="data-history muted small">
        {record.history.map((step, at) => (
          <li key={at}>{step}</li>
        ))}
      </ul>
    </Card>
  );
}
