import { expect, it } from 'vitest';
import { segueJson } from '../../testing/cli';
import { tempFolder } from '../../testing/temp';

it('tando, at its default size, solves what each system can see and guesses the rest', () => {
  const { systems } = segueJson(['study', 'tando', '--out', tempFolder()], { timeout: 1_700_000 });
  const on = (system: string, set: string) => systems.find(({ name }) => name === system).contrastive[set];
  const share = ({ correct, total }) => correct / total;

  for (const system of ['5:SRC', '5:TGT'])
    expect(share(on(system, 'gdr-src-tgt'))).toBeGreaterThanOrEqual(0.9);
  for (const set of ['coh-tgt-gender', 'coh-tgt-register']) {
    expect(share(on('5:TGT', set))).toBeGreaterThanOrEqual(0.9);
    for (const system of ['baseline', '1:SRC', '5:SRC']) expect(share(on(system, set))).toBe(0.5);
  }
  for (const set of ['gdr-src-tgt', 'coh-tgt-gender', 'coh-tgt-register'])
    for (const system of ['1:SRC', '1:TGT'])
      for (const distance of [2, 3, 4, 5]) expect(share(on(system, set).groups.distance[distance])).toBe(0.5);
});
