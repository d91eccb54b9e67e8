import type { ReactElement } from 'react';
import { Page } from '../../components/Page';
import { useLibrary } from '../../stores/library';
import { OpenFileCard } from './OpenFileCard';
import { RatingsList } from './RatingsList';
import { StudyForm } from './StudyForm';
import { StudyQueue } from './StudyQueue';
import '../train/train.css';
import './studies.css';

export function StudiesPage(): ReactElement {
  const { loaded, studies, ratings } = useLibrary();
  return (
    <Page
      title="Studies"
      lead="Run an experiment from the papers, and see your result beside the published one."
    >
      {loaded && (
        <div className="train-layout">
          <StudyForm />
          <div className="stack">
            <StudyQueue studies={studies} />
            {ratings.length > 0 && <RatingsList ratings={ratings} />}
            <OpenFileCard />
          </div>
        </div>
      )}
    </Page>
  );
}
