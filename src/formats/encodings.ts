/** Tells a file's text encoding from a sample of its bytes. */
import { analyse } from 'chardet';

/** From a byte-order mark, or from the zero bytes that UTF-16 has in spaces, digits and line ends. */
export function unicodeEncoding(start: Uint8Array): string | undefined {
  if (start[0] === 0xef && start[1] === 0xbb && start[2] === 0xbf) return 'utf-8';
  if (start[0] === 0xff && start[1] === 0xfe) return 'utf-16le';
  if (start[0] === 0xfe && start[1] === 0xff) return 'utf-16be';
  const sample = start.subarray(0, 4096);
  const zeros = [0, 0];
  sample.forEach((byte, index) => (zeros[index % 2] += byte === 0 ? 1 : 0));
  if (Math.max(...zeros) < Math.max(2, sample.length / 100)) return undefined;
  if (zeros[1] > 4 * zeros[0]) return 'utf-16le';
  return zeros[0] > 4 * zeros[1] ? 'utf-16be' : undefined;
}

/** Undefined where the bytes are not in that encoding. They may end in mid-character. */
function decoded(sample: Uint8Array, encoding: string): string | undefined {
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(sample, { stream: true });
  } catch {
    return undefined;
  }
}

const count = (text: string, pattern: RegExp): number => text.match(pattern)?.length ?? 0;

/** What text in the wrong Latin encoding shows: controls, symbols in words, capitals after small letters. */
const ODDITIES =
  /[\x80-\x9f]|\p{Ll}(?![A-Z])\p{Lu}|[ƒˆ˜†‡‰¤¦¨¬¯¸‚¥]|(?<=\p{L})[^\p{L}\0-\x7f’‘´–—…\xa0\xad·](?=\p{L})/gu;
const LATIN = ['windows-1252', 'macintosh', 'windows-1250', 'iso-8859-2', 'windows-1254'];
const NOT_LATIN = /^(gb|big5|shift|euc|koi8|windows-125[1356]|iso-8859-[5-8])/;

/** For a sample that holds bytes above 127. UTF-8 with a few bad bytes is still UTF-8, to be refused later. */
export function guessEncoding(sample: Uint8Array, isWhole: boolean): string {
  const asUtf8 = new TextDecoder().decode(sample, { stream: !isWhole });
  if (decoded(sample, 'utf-8') === asUtf8) return 'utf-8';
  const bad = count(asUtf8, /\ufffd/g);
  if (count(asUtf8, /[^\0-\x7f\ufffd]/g) >= 2 * bad) return 'utf-8';

  // Accented letters stand alone among ASCII ones; the letters of other scripts come in runs.
  const western = decoded(sample, LATIN[0]) ?? '';
  const inRuns = western.match(/[^\0-\x7f]{3,}/g)?.join('').length ?? 0;
  if (inRuns > count(western, /[^\0-\x7f]/g) / 3) {
    const foreign = sample.filter((byte, at) => byte > 127 || sample[at - 1] > 127);
    const names = analyse(foreign).map(({ name }) => name.toLowerCase());
    const match = names.find((name) => NOT_LATIN.test(name) && decoded(sample, name) !== undefined);
    if (match) return match;
  }

  const [best, ...others] = analyse(sample);
  const westernConfidence = others.find(({ name }) => /1252|8859-1$/.test(name))?.confidence ?? 0;
  const isClear = sample.length > 1000 && best && best.confidence > 1.5 * westernConfidence;
  const candidates = [...LATIN.filter((name) => isClear && name === best.name.toLowerCase()), ...LATIN];
  const oddities = candidates.map((name) => {
    const text = decoded(sample, name);
    return text === undefined ? Infinity : count(text, ODDITIES);
  });
  const fewest = Math.min(...oddities);
  return candidates[oddities.findIndex((odd) => odd <= 1.5 * fewest)];
}
