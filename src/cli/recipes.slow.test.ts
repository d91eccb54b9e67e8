import { describe, it } from 'vitest';
import { expectToRunOn, REAL_PAIRS } from '../../testing/studies';
import { REPORT_LAYOUTS } from '../study/recipe';

describe.each(REPORT_LAYOUTS)('%s', (name) => {
  it.each(REAL_PAIRS)('runs on real $langs text', (pair) => expectToRunOn(name, pair));
});
