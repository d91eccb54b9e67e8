import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { fixture } from '../../../testing/paths';
import { fileFromBytes } from '../../formats/input-file';
import { alignFiles } from './align-files';

it.each([
  ['frame-rate', 'en.srt', 'fr-25fps.srt', 'fr', 20, 20],
  ['rolling-captions', 'talk.en.vtt', 'talk.fr.vtt', 'fr', 5, 5],
  ['no-milliseconds', 'en.srt', 'fr.srt', 'fr', 6, 6],
  ['abbreviation', 'en.txt', 'de.txt', 'de', 10, 8],
])('links %s one to one', async (folder, source, target, language, sentences, leastLinks) => {
  const open = (name) => [fileFromBytes(name, readFileSync(fixture(`align/${folder}/${name}`)))];
  const { documents } = await alignFiles(
    { source: open(source), target: open(target) },
    { languages: { source: 'en', target: language } },
  );
  const [aligned] = documents;
  expect([aligned.source.sentences.length, aligned.target.sentences.length]).toEqual([sentences, sentences]);
  expect(aligned.links.length).toBeGreaterThanOrEqual(leastLinks);
  for (const { source, target } of aligned.links)
    expect([source.end - source.start, target]).toEqual([1, source]);
});
