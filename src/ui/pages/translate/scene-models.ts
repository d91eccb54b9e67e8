import { useMemo } from 'react';
import type { Scene } from '../../../inspector/scene';
import { modelsOf, type SceneModels } from '../../../inspector/scene-models';
import { COFFEE } from '../../../inspector/try-outs';
import { findReadyMade } from '../../../library/ready-made/catalogue';
import type { ModelRecord } from '../../../library/records';
import { baseLanguage } from '../../../text/language';
import { useAsync } from '../../hooks';
import { useLibrary } from '../../stores/library';
import { data } from '../../workers/data';

const EXAMPLE_SENTENCES = 3;

export function useSceneModels({ model, secondModel, languages }: Scene): SceneModels {
  const models = useLibrary((library) => library.models);
  return useMemo(
    () => modelsOf({ model, secondModel, languages }, models),
    [model, secondModel, languages, models],
  );
}

/** The start of a test document of the model's corpus. Undefined until that is read. */
export function useExampleText({ id, corpusId, languages }: ModelRecord): string | undefined {
  const { value, loading } = useAsync(async () => (corpusId ? data.exampleText(corpusId) : ''), [corpusId]);
  const readyMade = findReadyMade(id);
  if (readyMade) return readyMade.example.join('\n');
  if (value === undefined && loading) return undefined;
  const documents = (value ?? '').split('\n\n').map((document) => document.split('\n'));
  const example = documents.find(({ length }) => length > 1) ?? documents[0];
  const fallback = baseLanguage(languages?.source ?? '') === 'en' ? COFFEE.text : '';
  return example.slice(0, EXAMPLE_SENTENCES).join('\n') || fallback;
}
