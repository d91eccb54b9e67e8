/** A model gives figures on data of any languages, so a mix-up must be pointed out. */
import { pairName } from '../formats/languages';
import type { Library } from '../library/library';
import type { StudyRecord } from '../library/records';
import { translates, type Directed } from '../models/directions';

type Named = Directed;

/** Holds each part against the first whose languages are known. Undefined where all agree. */
export function languageWarning(parts: {
  corpus?: Named;
  models: Named[];
  sets: Named[];
}): string | undefined {
  const described = (kind: string, named: Named[]): (Named & { text: string })[] =>
    named.flatMap(({ name, languages, directions }) =>
      languages
        ? { name, languages, directions, text: `the ${kind} “${name}” is ${pairName(languages)}` }
        : [],
    );
  const [first, ...rest] = [
    ...described('corpus', parts.corpus ? [parts.corpus] : []),
    ...described('model', parts.models),
    ...described('set', parts.sets),
  ];
  const others = new Set(
    rest
      .filter((one) => !translates(first, one.languages) && !translates(one, first.languages))
      .map(({ text }) => text),
  );
  if (others.size === 0) return undefined;
  return `The languages differ: ${first.text}, but ${[...others].join(', and ')}. Figures across language pairs mean little.`;
}

/** For a study that need not have started: of its models, only the pretrained ones can differ from its corpus. */
export async function studyLanguageWarning(
  library: Library,
  { recipe, corpusId, setIds }: Pick<StudyRecord, 'recipe' | 'corpusId' | 'setIds'>,
): Promise<string | undefined> {
  const pretrained = recipe.models.flatMap((model) => model.pretrained ?? []);
  return languageWarning({
    corpus: await library.get('corpora', corpusId),
    models: await Promise.all(pretrained.map((id) => library.get('models', id))),
    sets: await Promise.all(setIds.map((id) => library.get('sets', id))),
  });
}
