import type { ReactElement } from 'react';
import { Page } from '../../components/Page';
import { Term } from '../../components/Term';
import { MEANINGS } from '../../glossary';
import { useLibrary } from '../../stores/library';
import { NewStudy } from './NewStudy';
import { StudyList } from './StudyList';
import './train.css';

export function TrainPage(): ReactElement {
  const { loaded, studies } = useLibrary();
  return (
    <Page
      title="Train"
      lead={
        <>
          A study trains a <Term meaning={MEANINGS.baseline}>baseline</Term> and a model that reads{' '}
          <Term meaning={MEANINGS.context}>context</Term> on the same corpus, then tests both.
        </>
      }
    >
      {loaded && (
        <div className="train-layout">
          <NewStudy />
          <StudyList studies={studies} />
        </div>
      )}
    </Page>
  );
}
