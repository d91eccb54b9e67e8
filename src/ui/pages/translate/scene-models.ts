import { useMemo } from 'react';
import { findReadyMade } from '../../../library/ready-made/catalogue';
import type { ModelRecord } from '../../../library/records';
import { findModel, isUsable, type Scene } from '../../../inspector/scene';
import { translates } from '../../../models/directions';
import { baseLanguage } from '../../../text/language';
import { useAsync } from '../../hooks';
import { useLibrary } from '../../stores/library';
import { data } from '../../workers/data';

const ENGLISH_EXAMPLE = 'I bought a lamp. It was expensive.';
const EXAMPLE_SENTENCES = 3;

export interface SceneModels {
  usable: ModelRecord[];
  /** Undefined while the library has no usable model. */
  model?: ModelRecord;
  second?: ModelRecord;
  /** Models that the scene names and the library lacks. */
  missing: string[];
}

export function useSceneModels(scene: Scene): SceneModels {
  const models = useLibrary((library) => library.models);
  const usable = useMemo(() => models.filter(isUsable), [models]);
  const [named, second] = [scene.model, scene.secondModel].map((name) => findModel(usable, name ?? ''));
  const suitable = usable.filter((one) => translates(one, scene.languages));
  const model =
    named ?? suitable.find(({ scheme }) => scheme.kind !== 'sentence') ?? suitable.at(0) ?? usable.at(0);
  const missing = [named ? undefined : scene.model, second ? undefined : scene.secondModel];
  return {
    usable,
    model,
    second: second === model ? undefined : second,
    missing: [...new Set(missing.filter((name) => name !== undefined))],
  };
}

/** The start of a test document of the model's corpus. Undefined until that is read. */
export function useExampleText({ id, corpusId, languages }: ModelRecord): string | undefined {
  const { value, loading } = useAsync(async () => (corpusId ? data.exampleText(corpusId) : ''), [corpusId]);
  const readyMade = findReadyMade(id);
  if (readyMade) return readyMade.example.join('\n');
  if (value === undefined && loading) return undefined;
  const documents = (value ?? '').split('\n\n').map((document) => document.split('\n'));
  const example = documents.find(({ length }) => length > 1) ?? documents[0];
  const fallback = baseLanguage(languages?.source ?? '') === 'en' ? ENGLISH_EXAMPLE : '';
  return example.slice(0, EXAMPLE_SENTENCES).join('\n') || fallback;
}
