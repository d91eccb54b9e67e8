import type { ComponentType, ReactElement } from 'react';
import { useParams } from 'wouter';
import type { CorpusRecord } from '../../../library/records';
import { SyntheticBadge } from '../../components/Badge';
import { Missing } from '../../components/Missing';
import { Page } from '../../components/Page';
import { useAsync } from '../../hooks';
import { useLibrary } from '../../stores/library';
import { data } from '../../workers/data';
import { factsOf } from '../data/DataList';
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
  if (!corpus) return <Missing what="corpus" list="/data" />;
  if (!Object.hasOwn(TOOLS, tool)) return <Missing what="tool" list="/data" />;
  const Chosen = TOOLS[tool as Tool];
  return (
    <Page title={corpus.name} badges={corpus.synthetic && <SyntheticBadge />} lead={factsOf(corpus)}>
      <ToolLinks corpus={corpus} />
      <Chosen corpus={corpus} />
    </Page>
  );
}
