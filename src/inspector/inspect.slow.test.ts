import { expect, test } from 'vitest';
import { onDevices, WASM } from '../../testing/devices';
import { countKnownCues, loadReadyMade } from '../../testing/known-cues';

onDevices([WASM], () => {
  test('the inspector finds the pronoun and its antecedent in 90% of the whole held-out set', async () => {
    const counts = await countKnownCues(await loadReadyMade(), Infinity);
    console.info(counts);
    expect(counts.items).toBe(600);
    expect(counts.pronounHighest).toBeGreaterThanOrEqual(540);
    expect(counts.cueInAntecedent).toBeGreaterThanOrEqual(540);
  });
});
