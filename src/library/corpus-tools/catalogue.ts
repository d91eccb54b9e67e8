/** Fetches public data from the catalogue, checks it against its pinned hashes, and stores it. */
import { sum } from '../../base/collections';
import { InputError } from '../../base/errors';
import { CATALOGUE, CATALOGUE_ORIGIN, type CatalogueEntry } from '../../corpus/catalogue/entries';
import pinned from '../../corpus/catalogue/pinned.json';
import type { Languages } from '../../corpus/documents';
import { pairName } from '../../formats/languages';
import { readContrastiveSets } from '../../formats/read-contrastive';
import { readCorpus } from '../../formats/read-corpus';
import type { Library } from '../library';
import { saveCorpus, saveSet } from '../stored/data';
import type { Watch } from './common';
import { PinnedDownloads, type PinnedFile } from './pinned-downloads';

export interface CatalogueRequest {
  id: CatalogueEntry['id'];
  languages: Languages;
  /** A mirror that serves the same files at /OWNER/REPOSITORY/COMMIT/PATH. */
  origin?: string;
}

function entryOf({ id, languages }: CatalogueRequest): { entry: CatalogueEntry; files?: RegExp } {
  const entry = CATALOGUE.find((candidate) => candidate.id === id);
  const pair = entry?.pairs.find((candidate) => pairName(candidate.languages) === pairName(languages));
  if (!entry || !pair) throw new InputError(`The catalogue has no ${id} in ${pairName(languages)}.`);
  return { entry, files: pair.files };
}

function pinnedFiles(request: CatalogueRequest): PinnedFile[] {
  const { files: wanted } = entryOf(request);
  const { repository, commit, files } = pinned[request.id];
  const origin = (request.origin ?? CATALOGUE_ORIGIN).trim().replace(/\/+$/, '');
  if (!/^https?:\/\/\S+$/.test(origin))
    throw new InputError(`“${origin}” is not the address of a mirror. It starts with https:// or http://.`);
  return (files as [string, number, string][])
    .filter(([path]) => wanted?.test(path) ?? true)
    .map(([path, bytes, sha256]) => ({ url: `${origin}/${repository}/${commit}/${path}`, bytes, sha256 }));
}

export interface CatalogueApi {
  /** Where an entry comes from, and how many bytes it is. Touches no network. */
  describeDownload(request: CatalogueRequest): Promise<{ repository: string; commit: string; bytes: number }>;
  /** Returns the ids of the stored corpus or sets. */
  downloadData(request: CatalogueRequest, ...watch: Watch): Promise<string[]>;
}

export function createCatalogueApi(library: Library): CatalogueApi {
  const downloads = new PinnedDownloads();
  return {
    async describeDownload(request) {
      const bytes = sum(pinnedFiles(request).map((file) => file.bytes));
      return { repository: pinned[request.id].repository, commit: pinned[request.id].commit, bytes };
    },

    async downloadData(request, onProgress, signal) {
      const files = await downloads.fetchAll(pinnedFiles(request), onProgress, signal);
      const { entry } = entryOf(request);
      const { languages } = request;
      const { repository, commit } = pinned[entry.id];
      const history = [
        `Downloaded: github.com/${repository} at ${commit.slice(0, 10)}, checked by SHA-256.`,
        `By ${entry.credit}. Licence: ${entry.licence}.`,
      ];
      const card = { languages, synthetic: false, history };
      if (entry.kind === 'corpus') {
        const { documents } = await readCorpus(files, { languages });
        return [
          (await saveCorpus(library, { ...card, name: `${entry.name} ${pairName(languages)}` }, documents))
            .id,
        ];
      }
      const ids: string[] = [];
      for (const set of await readContrastiveSets(files, { languages, detokenise: entry.tokenised }))
        ids.push((await saveSet(library, { ...card, history: [...history, ...set.notes] }, set)).id);
      return ids;
    },
  };
}
