import type { ReactElement } from 'react';
import { plural } from '../../../base/wording';
import type { InspectedSentence, Token } from '../../../inspector/inspection';
import { Term } from '../../components/Term';
import { MEANINGS } from '../../glossary';

function TokenList({ title, tokens }: { title: string; tokens: Token[] }): ReactElement {
  const context = tokens.filter(({ role }) => role === 'context').length;
  return (
    <div className="field">
      <p className="small">
        <b>{title}</b>{' '}
        <span className="muted">
          {plural(tokens.length, 'token')}, {context} of context
        </span>
      </p>
      <ol className="tokens" aria-label={title}>
        {tokens.map(({ id, piece, role }, at) => (
          <li key={at} className={`token token-${role}`}>
            <bdi>{piece}</bdi> <span className="number">{id}</span>
          </li>
        ))}
      </ol>
    </div>
  );
}

export function Tokens({ sentence: { tokens } }: { sentence: InspectedSentence }): ReactElement {
  return (
    <>
      <TokenList title="The encoder reads" tokens={tokens.encoder} />
      <TokenList title="The decoder writes" tokens={tokens.decoder} />
      <p className="small muted">
        Each <Term meaning={MEANINGS.token}>token</Term> stands above its number in the vocabulary. ▁ is a
        space{tokens.encoder.some(({ piece }) => piece === '<sep>') && ', and <sep> ends context'}.
      </p>
    </>
  );
}
