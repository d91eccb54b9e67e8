import type { ComponentType, ReactElement } from 'react';
import { useParams } from 'wouter';
import type { CorpusRecord } from '../../../study/records';
import { SyntheticBadge } from '../../components/Badge';
import { Page } from '../../components/Page';
import { useAsync } from '../../hooks';
import { useLibrary } from '../../stores/library';
import { data } from '../../workers/data';
import { factsOf } from '../data/DataList';
import { MissingRecord } from '../data/RecordParts';
import { CleanTool } from './CleanTool';
import { MergeTool } from './MergeTool';
import { MineTool } from './MineTool';
import { SplitTool } from './SplitTool';
import { Survey } from './Survey';
import { ToolLinks, type Tool } from './ToolLinks';

function Statistics({ corpus }: { corpus: CorpusRecord }): ReactElement {
  return (
    <Survey
      of={useAsync((signal) => data.surveyCorpus(corpus.id, undefined, undefined, signal), [corpus.id])}
    />
  );
}

const TOOLS: Record<Tool, ComponentType<{ corpus: CorpusRecord }>> = {
  statistics: Statistics,
  clean: CleanTool,
  split: SplitTool,
  merge: MergeTool,
  mine: MineTool,
};

export function CorpusToolPage(): ReactElement {
  const { corpusId, tool = '' } = useParams();
  const corpus = useLibrary((library) => library.corpora.find(({ id }) => id === corpusId));
  if (!corpus) return <MissingRecord noun="corpus" />;
  if (!Object.hasOwn(TOOLS, tool)) return <MissingRecord noun="tool" />;
  const Chosen = TOOLS[tool as Tool];
  return (
    <Page title={corpus.name} badges={corpus.synthetic && <SyntheticBadge />} lead={factsOf(corpus)}>
      <ToolLinks corpus={corpus} />
      <Chosen corpus={corpus} />
    </Page>
  );
}
