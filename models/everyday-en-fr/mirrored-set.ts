/** The tu/vous test. Each sentence is asked twice, once in each register, so ignoring context scores 50%. */
import type { Random } from '../../src/base/random';
import type { ContrastiveItem } from '../../src/corpus/contrastive';
import { hasBothRegisters } from './passages';
import { REGISTERS } from './register';
import type { Entry, MarkedPair } from './sources';

/** How many words one text has that the other lacks, both ways. */
function difference(a: string, b: string): number {
  const [first, second] = [a, b].map((text) => new Set(text.toLowerCase().match(/\p{L}+/gu)));
  return 2 * new Set([...first, ...second]).size - first.size - second.size;
}

/** The tu and the vous translation that are most alike, so that register is what tells them apart. */
function closestPair(entry: Entry): MarkedPair[] {
  const [tu, vous] = REGISTERS.map((register) => entry.filter(({ marking }) => marking === register));
  const distance = ([a, b]: MarkedPair[]): number => difference(a.target, b.target);
  return tu.flatMap((a) => vous.map((b) => [a, b])).sort((x, y) => distance(x) - distance(y))[0];
}

/** Both items of a sentence have the same English context; only its French translation differs. */
export function mirroredSet(entries: readonly Entry[], random: Random): ContrastiveItem[] {
  const pairs = random.shuffle(entries.filter(hasBothRegisters).map(closestPair));
  return pairs.flatMap((current, index) => {
    const context = pairs[(index + 1) % pairs.length];
    return REGISTERS.map((register, answer) => ({
      sourceContext: [context[0].source],
      targetContext: [context[answer].target],
      source: current[0].source,
      candidates: current.map(({ target }) => target),
      answer,
      classes: [...REGISTERS],
      tags: { phenomenon: 'register', class: register, domain: 'composed' },
    }));
  });
}
