import type { ReactElement } from 'react';
import { Link, useLocation, useParams } from 'wouter';
import { plural } from '../../../base/wording';
import { SPLITS } from '../../../corpus/documents';
import type { CorpusRecord } from '../../../library/records';
import { SyntheticBadge } from '../../components/Badge';
import { Button, LinkButton } from '../../components/Button';
import { Missing } from '../../components/Missing';
import { Notice } from '../../components/Notice';
import { Page } from '../../components/Page';
import { RecordActions } from '../../components/RecordActions';
import { download, fileName } from '../../download';
import { useAction } from '../../hooks';
import { useLibrary } from '../../stores/library';
import { data } from '../../workers/data';
import { ToolLinks } from '../build/ToolLinks';
import './data.css';
import { AboutCard, Fact } from './AboutCard';
import { factsOf } from './DataList';
import { RowBrowser } from './RowBrowser';
import { PairRow } from './Rows';

function CorpusCard({ corpus }: { corpus: CorpusRecord }): ReactElement {
  const evaluations = useLibrary((library) => library.evaluations).filter(
    ({ corpusId }) => corpusId === corpus.id,
  );
  const jsonl = useAction(async () =>
    download(fileName(corpus.name, 'jsonl'), await data.exportCorpus(corpus.id, 'jsonl')),
  );
  const text = useAction(async () =>
    download(fileName(corpus.name, 'zip'), await data.exportCorpus(corpus.id, 'text')),
  );
  const { splits } = corpus;
  const actions = (
    <>
      <Button size="small" isPending={jsonl.pending} onPress={() => jsonl.run()}>
        Export JSONL
      </Button>
      <Button size="small" isPending={text.pending} onPress={() => text.run()}>
        Export line-aligned text
      </Button>
    </>
  );
  return (
    <>
      {(jsonl.error ?? text.error) && <Notice tone="error">{jsonl.error ?? text.error}</Notice>}
      <AboutCard record={corpus} actions={actions}>
        {!splits && <Fact name="Split">Not yet</Fact>}
        {splits &&
          SPLITS.map((split) => (
            <Fact key={split} name={split}>
              {plural(splits[split].pairs, 'pair')} in {plural(splits[split].documents, 'document')}
            </Fact>
          ))}
        {evaluations.slice(0, 3).map(({ id, name, systems }) => (
          <Fact key={id} name="Evaluation">
            <Link href={`/evaluate/${id}`}>
              {name}, {plural(systems.length, 'system')}
            </Link>
          </Fact>
        ))}
      </AboutCard>
    </>
  );
}

export function CorpusPage(): ReactElement {
  const { corpusId } = useParams();
  const [, navigate] = useLocation();
  const corpus = useLibrary((library) => library.corpora.find(({ id }) => id === corpusId));
  if (!corpus) return <Missing what="corpus" list="/data" />;

  const actions = (
    <>
      <RecordActions collection="corpora" record={corpus} onDeleted={() => navigate('/data')} />
      {corpus.hasReferences && (
        <LinkButton to={`/train/on/${corpus.id}`} variant="primary">
          Train on this
        </LinkButton>
      )}
    </>
  );
  return (
    <Page
      title={corpus.name}
      badges={corpus.synthetic && <SyntheticBadge />}
      lead={factsOf(corpus)}
      actions={actions}
    >
      <ToolLinks corpus={corpus} />
      {corpus.hasReferences && corpus.documents === corpus.pairs && (
        <Notice tone="warning">
          Every pair stands alone, so a model can learn nothing about context from this corpus.
        </Notice>
      )}
      <CorpusCard corpus={corpus} />
      <RowBrowser
        key={corpus.hash}
        title="Sentence pairs"
        noun="pair"
        total={corpus.pairs}
        rowHeight={40}
        load={(start, count) => data.browseCorpus(corpus.id, start, count)}
      >
        {(row) => <PairRow row={row} />}
      </RowBrowser>
    </Page>
  );
}
