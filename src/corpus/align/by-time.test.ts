import { expect, it } from 'vitest';
import { range } from '../../base/collections';
import { Random } from '../../base/random';
import { align } from './align';
import { alignByTime } from './by-time';

/** Synthetic: the times of an episode's dialogue, in scenes with silence between them. */
function episode(seed, cues = 300) {
  const random = new Random(seed);
  let now = 20;
  return range(cues).map((line) => {
    const start = (now += random.next() < 0.05 ? 40 * random.next() : 0.1 + 1.5 * random.next() ** 2);
    return { line, start, end: (now += 1 + 3 * random.next()) };
  });
}

/** Another subtitler's file: a tenth of the lines left out, and the rest timed a little otherwise. */
function retimed(cues, clock, seed = 9) {
  const random = new Random(seed);
  const off = () => 0.5 * (random.next() - 0.5);
  return cues
    .filter(() => random.next() > 0.1)
    .map(({ line, start, end }) => ({
      line,
      start: clock(start, line) + off(),
      end: clock(end, line) + off(),
    }));
}

const linksOf = (source, target) =>
  alignByTime({ source, target }, { source: source.map(() => 'A.'), target: target.map(() => 'A.') });

const film = episode(1);
const cutLength = film[240].start - film[200].start;
const withoutScene = film.filter(({ line }) => line < 200 || line >= 240);

it.each([
  ['the same clock', film, (time) => time],
  ['25 frames a second, and a delay', film, (time) => (time * 23.976) / 25 + 11],
  ['29.97 frames a second', film, (time) => (time * 29.97) / 23.976],
  ['a drift that no frame rate explains', film, (time) => time * 1.013 - 4],
  ["a broadcaster's ten hours", film, (time) => time + 36_000],
  ['breaks for advertisements', film, (time, line) => time + 47 * Math.floor(line / 130)],
  ['a scene cut', withoutScene, (time, line) => (time - (line < 240 ? 0 : cutLength)) * 0.96],
  ['whole seconds', film, Math.floor],
])('links cues across %s, either way round', (_, kept, clock) => {
  const other = retimed(kept, clock);
  for (const [source, target] of [
    [film, other],
    [other, film],
  ]) {
    const links = linksOf(source, target);
    const right = links.filter((link) => source[link.source.start].line === target[link.target.start].line);
    expect(right.length / links.length).toBeGreaterThan(0.99);
    expect(right.length / other.length).toBeGreaterThan(0.97);
  }
});

it('leaves out a scene that the other file lacks, but for a chance fit at its edge', () => {
  const shorter = retimed(withoutScene, (time, line) => time - (line < 240 ? 0 : cutLength));
  const source = film.filter(({ line }) => line % 4 > 0);
  const links = linksOf(source, shorter);
  const wrong = links.filter((link) => source[link.source.start].line !== shorter[link.target.start].line);
  expect(links.length).toBeGreaterThan(165);
  expect(wrong.length).toBeLessThanOrEqual(1);
});

it.each([20, 100])('finds no clock that fits %i cues of another episode', (cues) => {
  for (const seed of [2, 3, 4]) expect(linksOf(episode(1, cues), episode(seed, cues))).toBeUndefined();
});

it('trusts files that start, pause and end together, wherever they cut their cues', () => {
  const cut = (seconds) =>
    [0, 100].flatMap((scene) =>
      range(60 / seconds).map((at) => ({ start: scene + at * seconds, end: scene + (at + 1) * seconds })),
    );
  const jittered = cut(3).map(({ start, end }, at) => ({
    start: start + ((at * at) % 7) / 3,
    end: end + ((at + 1) ** 2 % 7) / 3,
  }));
  const links = linksOf(cut(5), jittered);
  expect(links.length).toBeGreaterThan(15);
  for (const { source, target } of links)
    expect(Math.abs(cut(5)[source.start].start - jittered[target.start].start)).toBeLessThan(3);
});

it('falls back on the text where the times say nothing', async () => {
  const text = (seed, word) => ({
    name: 'a',
    sentences: range(40).map((line) => `${word} ${1000 + 37 * line} ${'la '.repeat((line * 7) % 11)}`),
    times: episode(seed, 40),
  });
  const { documents } = await align(
    { source: [text(1, 'Room')], target: [text(2, 'Salle')] },
    { languages: { source: 'en', target: 'fr' } },
  );
  expect(documents[0].links.map(({ source, target }) => [source.start, target.start])).toEqual(
    range(40).map((line) => [line, line]),
  );
});
