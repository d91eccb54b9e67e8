/** Mining, editing and exporting contrastive sets. The page holds the draft. */
import { InputError } from '../../base/errors';
import { formatCount, plural } from '../../base/wording';
import type { ContrastiveSet } from '../../corpus/contrastive';
import { faultOf, type MiningOptions } from '../../corpus/mining/mine';
import { mined, type CorpusPart } from '../../corpus/steps';
import { writeContrapro } from '../../formats/write-contrapro';
import { writeContrastiveJsonl } from '../../formats/write-jsonl';
import type { Library } from '../library';
import type { SetRecord } from '../records';
import { readSet, saveSet, type DataCard } from '../stored/data';
import { zipOfTexts } from '../../formats/blobs';
import { derivedCard, languagesOf, openCorpora, type Watch } from './common';

export type SetDraft = ContrastiveSet & DataCard;

export interface MiningRequest extends MiningOptions {
  corpusId: string;
  part?: CorpusPart;
  /** What the forms are, for the set's name. */
  subject: string;
}

export interface SetToolsApi {
  mineSet(request: MiningRequest, ...watch: Watch): Promise<SetDraft>;
  /** A stored set, to be edited into a new one. */
  draftSet(setId: string): Promise<SetDraft>;
  /** `edited` is how many changes the user made. */
  saveDraftSet(draft: SetDraft, edited: number): Promise<SetRecord>;
  /** ContraPro's files come in a zip. */
  exportDraftSet(draft: SetDraft, format: 'jsonl' | 'contrapro'): Promise<Blob>;
}

function checkItems({ items }: SetDraft): void {
  if (items.length === 0) throw new InputError('The set has no items.');
  items.forEach((item, index) => {
    const fault = faultOf(item);
    if (fault) throw new InputError(`Item ${index + 1}: ${fault} Correct it or remove it.`);
  });
}

export function createSetToolsApi(library: Library): SetToolsApi {
  return {
    async mineSet({ corpusId, part, subject, ...options }, ...watch) {
      const [corpus] = await openCorpora(library, [corpusId], 1, ...watch);
      const { items, matches, place } = await mined(corpus, options, part);
      const step = `Mined ${plural(items.length, 'item')} on ${subject}, of ${formatCount(matches)} found in ${place}.`;
      return { ...derivedCard(corpus, `${subject} in ${corpus.name}`, step), family: 'segue', items };
    },

    async draftSet(setId) {
      const record = await library.get('sets', setId);
      return { ...(await readSet(library, setId)), ...derivedCard(record, `${record.name}, edited`) };
    },

    async saveDraftSet(draft, edited) {
      checkItems(draft);
      const card = derivedCard(
        draft,
        draft.name,
        ...(edited > 0 ? [`Edited: ${plural(edited, 'change')}.`] : []),
      );
      return saveSet(library, card, { ...draft, name: card.name });
    },

    async exportDraftSet(draft, format) {
      // JSONL takes unfinished work too, so that it can be kept and imported again.
      if (format === 'jsonl') return new Blob([writeContrastiveJsonl(draft)], { type: 'application/jsonl' });
      checkItems(draft);
      return zipOfTexts(writeContrapro(draft.items, languagesOf(draft)));
    },
  };
}
