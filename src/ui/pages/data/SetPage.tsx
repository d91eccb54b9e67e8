import type { ReactElement } from 'react';
import { useLocation, useParams } from 'wouter';
import { formatCount, plural } from '../../../base/wording';
import type { SetRecord } from '../../../library/records';
import { SyntheticBadge } from '../../components/Badge';
import { Button, LinkButton } from '../../components/Button';
import { Missing } from '../../components/Missing';
import { Notice } from '../../components/Notice';
import { Page } from '../../components/Page';
import { RecordActions } from '../../components/RecordActions';
import { download, fileName } from '../../download';
import { useAction, useAsync } from '../../hooks';
import { useLibrary } from '../../stores/library';
import { data } from '../../workers/data';
import './data.css';
import { AboutCard, Fact } from './AboutCard';
import { factsOf } from './DataList';
import { RowBrowser } from './RowBrowser';
import { ItemRow } from './Rows';

/** A tag with more values than this is only counted. */
const VALUES_SHOWN = 6;

function SetCard({ set }: { set: SetRecord }): ReactElement {
  const { value: summary } = useAsync(() => data.summariseSet(set.id), [set.id]);
  const jsonl = useAction(async () => download(fileName(set.name, 'jsonl'), await data.exportSet(set.id)));
  const actions = (
    <Button size="small" isPending={jsonl.pending} onPress={() => jsonl.run()}>
      Export JSONL
    </Button>
  );
  return (
    <>
      {jsonl.error && <Notice tone="error">{jsonl.error}</Notice>}
      <AboutCard record={set} actions={actions}>
        {summary && (
          <>
            <Fact name="Candidates">
              {summary.candidates > 0 ? formatCount(summary.candidates) : 'None: judged by an expected word'}
            </Fact>
            <Fact name="Context">
              {summary.context > 0 ? `Up to ${plural(summary.context, 'sentence')}` : 'None'}
            </Fact>
            {summary.tags.map(([tag, values]) => (
              <Fact key={tag} name={tag}>
                {values.length > VALUES_SHOWN
                  ? plural(values.length, 'value')
                  : values
                      .map(([value, items]) =>
                        items === set.items ? value : `${value} (${formatCount(items)})`,
                      )
                      .join(', ')}
              </Fact>
            ))}
          </>
        )}
      </AboutCard>
    </>
  );
}

export function SetPage(): ReactElement {
  const { setId } = useParams();
  const [, navigate] = useLocation();
  const set = useLibrary((library) => library.sets.find(({ id }) => id === setId));
  if (!set) return <Missing what="contrastive set" list="/data" />;

  const actions = (
    <>
      <RecordActions collection="sets" record={set} onDeleted={() => navigate('/data')} />
      <LinkButton to={`/data/set/${set.id}/edit`}>Edit and check</LinkButton>
      <LinkButton to="/evaluate" variant="primary">
        Evaluate a system
      </LinkButton>
    </>
  );
  return (
    <Page title={set.name} badges={set.synthetic && <SyntheticBadge />} lead={factsOf(set)} actions={actions}>
      <SetCard set={set} />
      <RowBrowser
        key={set.hash}
        title="Items"
        noun="item"
        total={set.items}
        rowHeight={100}
        load={(start, count) => data.browseSet(set.id, start, count)}
      >
        {(item, index) => <ItemRow item={item} number={index + 1} />}
      </RowBrowser>
    </Page>
  );
}
