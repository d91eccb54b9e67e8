import type { ReactElement } from 'react';
import { useParams } from 'wouter';
import { LinkButton } from '../../components/Button';
import { EmptyState } from '../../components/EmptyState';
import { Page } from '../../components/Page';
import { useLibrary } from '../../stores/library';
import { EvaluationList } from './EvaluationList';
import { EvaluationView } from './EvaluationView';

export function EvaluatePage(): ReactElement | null {
  const { evaluationId } = useParams<{ evaluationId?: string }>();
  const { evaluations, loaded } = useLibrary();
  if (!loaded) return null;
  const record = evaluations.find(({ id }) => id === evaluationId);
  if (record) return <EvaluationView key={record.id} record={record} />;
  return (
    <Page title="Evaluate" lead="Score the models that you trained here, or the output of any other system.">
      {evaluationId !== undefined ? (
        <EmptyState
          title="There is no such evaluation"
          actions={<LinkButton to="/evaluate">See all evaluations</LinkButton>}
        >
          It may have been deleted, or made in another browser.
        </EmptyState>
      ) : (
        <>{evaluations.length > 0 && <EvaluationList evaluations={evaluations} />}</>
      )}
    </Page>
  );
}
