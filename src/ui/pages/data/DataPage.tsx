import { useState, type ReactElement } from 'react';
import type { ChosenFile } from '../../../library/import/files';
import { Button, LinkButton } from '../../components/Button';
import { Page } from '../../components/Page';
import { useDrop } from '../../files/use-drop';
import { useLibrary } from '../../stores/library';
import './data.css';
import { DataList } from './DataList';
import { DropArea } from './DropArea';
import { GenerateDialog } from './GenerateDialog';
import { ImportCard } from './ImportCard';

export function DataPage(): ReactElement {
  const { corpora, sets, loaded } = useLibrary();
  const [isGenerating, setGenerating] = useState(false);
  // Each choice of files starts a fresh preview, with no corrections left over.
  const [choice, setChoice] = useState<{ files?: ChosenFile[]; count: number }>({ count: 0 });
  const choose = (files?: ChosenFile[]): void => setChoice(({ count }) => ({ files, count: count + 1 }));
  const drop = useDrop(choose, { wholePage: true });

  return (
    <Page
      title="Data"
      lead="Corpora to train on, and contrastive sets to test with. They stay in this browser."
      actions={
        <>
          <LinkButton to="/data/catalogue">Get public data</LinkButton>
          <LinkButton to="/data/align">Align documents</LinkButton>
          <Button onPress={() => setGenerating(true)}>Generate a synthetic corpus</Button>
        </>
      }
    >
      {choice.files ? (
        <ImportCard key={choice.count} files={choice.files} onClose={() => choose()} />
      ) : (
        <DropArea drop={drop} onFiles={choose} />
      )}
      {loaded && (
        <div className="columns data-lists">
          <DataList
            title="Corpora"
            description="Documents, sentence by sentence, with their translations."
            collection="corpora"
            records={corpora}
            empty="None yet. Import one, or generate a synthetic one."
          />
          <DataList
            title="Contrastive sets"
            description="A right and a wrong translation, which only context tells apart."
            collection="sets"
            records={sets}
            empty="None yet. A synthetic corpus comes with its own."
          />
        </div>
      )}
      {isGenerating && <GenerateDialog onClose={() => setGenerating(false)} />}
    </Page>
  );
}
