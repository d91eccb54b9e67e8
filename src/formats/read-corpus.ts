/** Any files that hold a corpus, in any order, as documents. Formats are recognised from content. */
import { DETOKENISED, detokeniseDocuments, detokeniser } from '../corpus/detokenise';
import type { Document, Languages } from '../corpus/documents';
import { assembleDocuments, oneLine } from './corpora/assemble';
import { chooseParts } from './corpora/choose-parts';
import { findParts } from './corpora/find-parts';
import type { CorpusPart } from './corpora/part';
import { commonName } from './file-names';
import type { InputFile } from './input-file';
import { basePair } from './languages';
import { checkChosenRoles, type CorpusOptions, type Field, type Understanding } from './reading';
import { LeftOut, sniffFiles } from './sniff';

/** A system's translations that came with the corpus: one for each pair, in order. */
export interface CarriedSystem {
  name: string;
  translations: string[];
}

export interface ReadCorpus extends Understanding {
  name: string;
  /** Undefined where they were not given and cannot be told. */
  languages: Languages | undefined;
  /** Read afresh each time that it is iterated. A fault far into a file is thrown only when it is reached. */
  documents: AsyncIterable<Document>;
  systemNames: string[];
  readSystems(): Promise<CarriedSystem[]>;
}

async function readSystems(
  parts: CorpusPart[],
  names: string[],
  rewrite = (text: string): string => text,
): Promise<CarriedSystem[]> {
  const systems = names.map((name): CarriedSystem => ({ name, translations: [] }));
  if (systems.length === 0) return systems;
  for (const part of parts) {
    const columns = names.map((name) => part.systems?.indexOf(name) ?? -1);
    for await (const batch of part.segments())
      for (const { outputs } of batch)
        systems.forEach(({ translations }, at) =>
          translations.push(rewrite(oneLine(outputs?.[columns[at]] ?? ''))),
        );
  }
  return systems;
}

/** Tables with the same columns share one mapping. */
function distinctFields(parts: CorpusPart[]): Field[] {
  const fields = new Map<string, Field>();
  for (const field of parts.flatMap((part) => part.fields ?? [])) {
    const first = fields.get(field.name) ?? field;
    fields.set(field.name, first.column === field.column ? first : { ...first, column: undefined });
  }
  return [...fields.values()];
}

export async function readCorpus(
  files: readonly InputFile[],
  { languages: asked, ...others }: CorpusOptions = {},
): Promise<ReadCorpus> {
  const options = { ...others, languages: asked && basePair(asked) };
  const notes = new Set<string>();
  const reading = { options, asked, notes };
  const leftOut = new LeftOut();
  const found = await findParts(await sniffFiles(files, options, leftOut), reading, leftOut);
  if (found.length === 0) throw leftOut.nothingRead('corpus');
  const { parts, languages } = chooseParts(found, reading, leftOut);
  leftOut.report(notes);

  const fields = distinctFields(parts);
  checkChosenRoles(fields, options.roles);
  if (!options.documentLength && parts.some(({ isLoose }) => isLoose))
    notes.add('Nothing marks documents, so each pair stands alone and gives no context.');
  const used = [...new Set(parts.flatMap((part) => part.files))];
  const systemNames = [...new Set(parts.flatMap(({ systems }) => systems ?? []))];
  if (options.detokenise) notes.add(DETOKENISED);
  const documents = { [Symbol.asyncIterator]: () => assembleDocuments(parts, reading) };
  return {
    name: commonName(used),
    format: [...new Set(parts.map(({ format }) => format))].join(' and '),
    files: used,
    fields,
    notes,
    languages,
    documents: options.detokenise ? detokeniseDocuments(documents, languages) : documents,
    systemNames,
    readSystems: () =>
      readSystems(parts, systemNames, options.detokenise ? detokeniser(languages?.target) : undefined),
  };
}
