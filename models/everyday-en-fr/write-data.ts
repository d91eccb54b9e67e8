/** `write-data.ts CORPORA OUT`: writes corpus.jsonl and tu-vous.jsonl, which the recipe is run on. */
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { writeContrastiveJsonl, writeCorpusJsonl } from '../../src/formats/write-jsonl';
import { everydayData } from './data';

const [corpora, out] = process.argv.slice(2);
const { documents, tuVous } = everydayData(corpora);
await mkdir(out, { recursive: true });
await writeFile(join(out, 'corpus.jsonl'), writeCorpusJsonl(documents));
await writeFile(join(out, 'tu-vous.jsonl'), writeContrastiveJsonl({ family: 'segue', items: tuVous }));
