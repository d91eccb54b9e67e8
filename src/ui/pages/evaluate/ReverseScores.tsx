import type { ReactElement } from 'react';
import { Button } from '../../components/Button';
import { Notice } from '../../components/Notice';
import { useAction } from '../../hooks';
import { refreshLibrary } from '../../stores/library';
import { data } from '../../workers/data';

interface Props {
  evaluationId: string;
  system: { id: string; name: string };
}

/** For a file of scores that was read the wrong way. Pressed again, it undoes itself. */
export function ReverseScores({ evaluationId, system }: Props): ReactElement {
  const reverse = useAction(async () => {
    await data.reverseScores(evaluationId, system.id);
    await refreshLibrary();
  });
  return (
    <>
      <Button
        size="small"
        aria-label={`Reverse the scores of ${system.name}`}
        isPending={reverse.pending}
        onPress={() => reverse.run()}
      >
        Reverse the scores
      </Button>
      {reverse.error && <Notice tone="error">{reverse.error}</Notice>}
    </>
  );
}
