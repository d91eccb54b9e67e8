import type { ReactElement, ReactNode } from 'react';
import { formatWholePercent } from '../../format';
import { strength } from './ShadedWords';

export interface Choice {
  text: ReactNode;
  chosen: boolean;
  withoutContext: number;
  /** Absent where there is no context. */
  withContext?: number;
}

export function Meter({ share, children }: { share: number; children: ReactNode }): ReactElement {
  return (
    <span className="meter">
      <span className="meter-track" style={strength(share)} aria-hidden />
      <span className="number">{children}</span>
    </span>
  );
}

function Probability({ value }: { value: number }): ReactElement {
  return <Meter share={value}>{value < 0.005 ? '<1%' : formatWholePercent(value)}</Meter>;
}

export function Probabilities({ title, choices }: { title: string; choices: Choice[] }): ReactElement {
  return (
    <table className="meters" aria-label={title}>
      <thead>
        <tr>
          <th>{title}</th>
          <th>Without context</th>
          {choices[0].withContext !== undefined && <th className="with-context">With context</th>}
        </tr>
      </thead>
      <tbody>
        {choices.map(({ text, chosen, withoutContext, withContext }, at) => (
          <tr key={at} data-chosen={chosen || undefined}>
            <th scope="row" dir="auto">
              {text}
            </th>
            <td>
              <Probability value={withoutContext} />
            </td>
            {withContext !== undefined && (
              <td className="with-context">
                <Probability value={withContext} />
              </td>
            )}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
