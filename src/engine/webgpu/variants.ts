/** The kernel variants, and how one set of them is chosen for a device. */
import type { Device } from '../device';
import type { Kernels, Span } from '../kernels';

export const MATMUL_VARIANTS = ['tiles-64', 'tiles-128', 'registers'] as const;
export const ROW_VARIANTS = ['workgroup', 'thread'] as const;

export interface Variants {
  matmul: (typeof MATMUL_VARIANTS)[number];
  /** What reduces one row or column. */
  rows: (typeof ROW_VARIANTS)[number];
}

/** An emulated GPU is many times slower at barriers and workgroup memory, so timing it would only delay the start. */
export const SOFTWARE_VARIANTS: Variants = { matmul: 'registers', rows: 'thread' };

export const nameVariants = ({ matmul, rows }: Variants): string => `${matmul}/${rows}`;

export function parseVariants(name: string | undefined): Variants | undefined {
  return MATMUL_VARIANTS.flatMap((matmul) => ROW_VARIANTS.map((rows) => ({ matmul, rows }))).find(
    (variants) => nameVariants(variants) === name,
  );
}

const LONG_ENOUGH_MS = 20;
const MAX_REPEATS = 256;
/** A later variant must beat an earlier one by this factor, so that noise seldom changes the choice. */
const CLEARLY_FASTER = 0.9;

type Bench = Pick<Device, 'allocate' | 'guard' | 'backend'>;

async function millisecondsEach(device: Bench, work: () => void): Promise<number> {
  await device.guard(work);
  for (let repeats = 1; ; repeats *= 4) {
    const start = performance.now();
    await device.guard(() => {
      for (let i = 0; i < repeats; i++) work();
    });
    const elapsed = performance.now() - start;
    if (elapsed >= LONG_ENOUGH_MS || repeats >= MAX_REPEATS) return elapsed / repeats;
  }
}

async function fastest<T>(device: Bench, choices: readonly T[], work: (choice: T) => void): Promise<T> {
  let best = { choice: choices[0], time: Infinity };
  for (const choice of choices) {
    const time = await millisecondsEach(device, () => work(choice));
    if (time < CLEARLY_FASTER * best.time) best = { choice, time };
  }
  return best.choice;
}

/** Times each variant on a feed-forward layer, and on a loss over its output. */
export async function timeVariants(
  device: Bench,
  kernelsOf: (variants: Variants) => Kernels,
  { rows, depth, columns } = { rows: 512, depth: 512, columns: 2_048 },
): Promise<Variants> {
  const spans = [rows * depth, columns * depth, rows * columns, rows, 4 * rows].map((length): Span => ({
    tensor: device.allocate([length], 'float32'),
    offset: 0,
    length,
  }));
  const [a, b, logits, labels, losses] = spans;
  try {
    const product = { a, b, out: logits, rows, columns, depth, transposeB: true };
    const loss = { logits, labels, out: losses, rows, vocabulary: columns, stride: columns, smoothing: 0 };
    const matmul = await fastest(device, MATMUL_VARIANTS, (choice) =>
      kernelsOf({ matmul: choice, rows: 'thread' }).matmul(product),
    );
    return {
      matmul,
      rows: await fastest(device, ROW_VARIANTS, (choice) =>
        kernelsOf({ matmul, rows: choice }).softmaxLoss(loss),
      ),
    };
  } finally {
    for (const { tensor } of spans) device.backend.disposeData(tensor.dataId);
  }
}
