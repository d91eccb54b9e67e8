import type { ReactElement, ReactNode } from 'react';
import { Link } from 'wouter';
import { plural } from '../../../base/wording';
import { onePerPerson } from '../../../library/ratings/task';
import type { RatingsRecord } from '../../../library/records';
import { Card } from '../../components/Card';

export function RatingsList({
  ratings,
  children,
}: {
  ratings: RatingsRecord[];
  children?: ReactNode;
}): ReactElement {
  return (
    <Card title="Human evaluations">
      {ratings.length > 0 && (
        <ul className="study-list">
          {ratings.map(({ id, name, items, raters }) => (
            <li key={id}>
              <Link href={`/studies/ratings/${id}`}>{name}</Link>
              <div className="small muted">
                {plural(items, 'item')}, {plural(onePerPerson(raters).length, 'rater')}
              </div>
            </li>
          ))}
        </ul>
      )}
      {children}
    </Card>
  );
}
