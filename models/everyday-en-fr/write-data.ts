import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { writeContrastiveJsonl, writeCorpusJsonl } from '../../src/formats/write-jsonl';
import { realData } from '../../testing/paths';
import { everydayData } from './data';

/** Writes the files that the recipe is run on, and returns the options that hand them to `segue study`. */
export async function writeData(out: string): Promise<string[]> {
  const { documents, tuVous } = everydayData(realData('corpora'));
  const [corpus, set] = [join(out, 'corpus.jsonl'), join(out, 'tu-vous.jsonl')];
  await mkdir(out, { recursive: true });
  await writeFile(corpus, writeCorpusJsonl(documents));
  await writeFile(set, writeContrastiveJsonl({ family: 'segue', items: tuVous }));
  return ['--corpus', corpus, '--langs', 'en-fr', '--contrastive', set];
}
