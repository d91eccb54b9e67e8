/** Corpora and contrastive sets in the library. Documents are packed by the thousand into JSON chunks. */
import { collect, type Stream } from '../../base/collections';
import { Fingerprint, fingerprintOf, newId } from '../../base/hash';
import type { ContrastiveItem, ContrastiveSet } from '../../corpus/contrastive';
import type { Document, Split } from '../../corpus/documents';
import { jsonBlob, type Library } from '../library';
import type { CorpusRecord, SetRecord } from '../records';

const PAIRS_PER_CHUNK = 4_000;

export type DataCard = Pick<CorpusRecord, 'name' | 'languages' | 'synthetic' | 'history'> & { id?: string };

type Tally = CorpusRecord['chunks'][number];

const emptyTally = (): Tally => ({ documents: 0, pairs: 0 });

function count(tally: Tally, document: Document): void {
  tally.documents += 1;
  tally.pairs += document.pairs.length;
}

/** Streams documents into storage. If the stream throws, nothing is stored. */
export async function saveCorpus(
  library: Library,
  card: DataCard,
  documents: Stream<Document>,
): Promise<CorpusRecord> {
  const record: CorpusRecord = {
    ...card,
    ...emptyTally(),
    id: card.id ?? newId(),
    createdAt: Date.now(),
    hash: '',
    hasReferences: false,
    chunks: [],
  };
  const fingerprint = new Fingerprint();

  function pack(batch: Document[], tally: Tally): Uint8Array {
    const bytes = new TextEncoder().encode(JSON.stringify(batch));
    fingerprint.add(bytes);
    record.chunks.push(tally);
    return bytes;
  }

  async function* chunks(): AsyncGenerator<Uint8Array> {
    let batch: Document[] = [];
    let tally = emptyTally();
    for await (const document of documents) {
      batch.push(document);
      count(tally, document);
      count(record, document);
      record.hasReferences ||= document.pairs.some((pair) => pair.target !== '');
      if (document.split) {
        record.splits ??= { train: emptyTally(), dev: emptyTally(), test: emptyTally() };
        count(record.splits[document.split], document);
      }
      if (tally.pairs >= PAIRS_PER_CHUNK) {
        yield pack(batch, tally);
        [batch, tally] = [[], emptyTally()];
      }
    }
    if (batch.length > 0) yield pack(batch, tally);
    record.hash = fingerprint.finish();
  }

  await library.save('corpora', record, { documents: chunks() });
  return record;
}

export async function* readDocuments(
  library: Library,
  corpusId: string,
  { split, firstChunk }: { split?: Split; firstChunk?: number } = {},
): AsyncGenerator<Document> {
  for await (const chunk of library.storage.readChunks('corpora', corpusId, 'documents', firstChunk)) {
    for (const document of JSON.parse(new TextDecoder().decode(chunk)) as Document[])
      if (!split || document.split === split) yield document;
  }
}

/** The test split, or the whole of a corpus that is not split. */
export async function readTestDocuments(library: Library, corpusId: string): Promise<Document[]> {
  const { splits } = await library.get('corpora', corpusId);
  return collect(readDocuments(library, corpusId, { split: splits && 'test' }));
}

export async function saveSet(
  library: Library,
  card: Omit<DataCard, 'name'>,
  { name, family, items }: ContrastiveSet,
): Promise<SetRecord> {
  const record: SetRecord = {
    ...card,
    id: card.id ?? newId(),
    name,
    createdAt: Date.now(),
    hash: fingerprintOf(items),
    family,
    items: items.length,
  };
  await library.save('sets', record, { items: jsonBlob(items) });
  return record;
}

export async function readSet(library: Library, setId: string): Promise<ContrastiveSet> {
  const { name, family } = await library.get('sets', setId);
  return { name, family, items: await library.readJson<ContrastiveItem[]>('sets', setId, 'items') };
}
