import type { ReactElement } from 'react';
import type { TestedItem } from '../../../studies/lab/notebook';
import { Badge } from '../../components/Badge';
import { Button } from '../../components/Button';
import { DataTable } from '../../components/DataTable';

function Verdict({ margin }: { margin: number }): ReactElement {
  const passes = margin > 0;
  return <Badge tone={passes ? 'success' : 'error'}>{passes ? '✓ passes' : '✕ fails'}</Badge>;
}

interface Props {
  items: TestedItem[];
  onRemove?: (index: number) => void;
}

export function ItemTable({ items, onRemove }: Props): ReactElement {
  return (
    <DataTable label="Written items">
      <thead>
        <tr>
          <th>Item</th>
          <th>Baseline</th>
          <th>Context model</th>
        </tr>
      </thead>
      <tbody>
        {items.map(({ context, source, right, wrong, margins }, index) => (
          <tr key={index}>
            <td className="lab-item">
              <span className="context-text">{context}</span> {source}
              <div className="small">
                <b lang="de">{right}</b> <span className="muted">not</span> <span lang="de">{wrong}</span>{' '}
                {onRemove && (
                  <Button
                    variant="quiet"
                    size="small"
                    aria-label={`Remove item ${index + 1}`}
                    onPress={() => onRemove(index)}
                  >
                    Remove
                  </Button>
                )}
              </div>
            </td>
            {margins.map((margin, model) => (
              <td key={model}>
                <Verdict margin={margin} />
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </DataTable>
  );
}
