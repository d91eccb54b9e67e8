import { useState, type ReactElement } from 'react';
import { Link } from 'wouter';
import type { Languages } from '../../../corpus/documents';
import { pairName } from '../../../formats/languages';
import type { CorpusRecord } from '../../../study/records';
import { Select, type Option } from '../../components/Select';
import { useLibrary } from '../../stores/library';
import { factsOf } from '../data/DataList';
import { suits } from '../train/choices';
import { SetChoices } from '../train/SetChoices';
import '../train/train.css';

interface DataChoice {
  corpus?: CorpusRecord;
  setIds: string[];
  fields: ReactElement;
}

/** A corpus and the contrastive sets that suit it. It starts on a real corpus, in `languages` if there is one. */
export function useDataChoice({
  languages,
  otherwise,
}: {
  languages?: Languages;
  otherwise?: Option<string>;
}): DataChoice {
  const { corpora, sets } = useLibrary();
  const [corpusId, setCorpusId] = useState<string>();
  const [chosenSets, setChosenSets] = useState<string[]>();

  const trainable = corpora.filter(({ hasReferences }) => hasReferences);
  const fitting =
    languages && trainable.find((other) => pairName(other.languages ?? {}) === pairName(languages));
  const proposed =
    fitting ?? trainable.find(({ synthetic }) => !synthetic) ?? (otherwise ? undefined : trainable[0]);
  const corpus = corpusId === undefined ? proposed : trainable.find(({ id }) => id === corpusId);
  const setIds = chosenSets ?? sets.filter((set) => corpus && suits(set, corpus)).map(({ id }) => id);
  const options = trainable.map((record) => ({
    id: record.id,
    label: record.name,
    description: factsOf(record),
  }));

  const fields = (
    <>
      <Select
        label="Corpus"
        options={otherwise ? [...options, otherwise] : options}
        value={corpus?.id ?? otherwise?.id ?? null}
        placeholder="None yet"
        onChange={(id) => {
          setCorpusId(id);
          setChosenSets(undefined);
        }}
        description={
          !corpus && (
            <>
              To use documents of your own, <Link href="/data">import them on the Data page</Link>.
            </>
          )
        }
      />
      {corpus && <SetChoices sets={sets} value={setIds} onChange={setChosenSets} />}
    </>
  );
  return { corpus, setIds, fields };
}
