import { formatCount } from '../base/wording';
import { closeDevice } from '../engine/device';
import { openDevice } from '../engine/open-device';
import { runBenchmark } from '../models/benchmark/run';
import type { DeviceRequest } from '../systems/session';
import {
  QUICK_BENCHMARK,
  type BenchmarkRequest,
  type BenchmarkRow,
  type BenchmarkSize,
  type Suite,
} from '../models/benchmark/results';
import { toText, type Cell } from '../formats/table-export';
import { nodeHost } from './node-host';
import { printNote, printResult } from './output';

export interface BenchOptions extends DeviceRequest {
  suite?: Suite;
  size?: BenchmarkSize;
  json?: boolean;
}

export function requestOf({ suite, size }: BenchOptions): BenchmarkRequest {
  return { suites: suite ? [suite] : QUICK_BENCHMARK.suites, sizes: size ? [size] : QUICK_BENCHMARK.sizes };
}

const figure = (value: number | null): Cell =>
  value === null ? undefined : { value, text: formatCount(Math.round(value)) };

export function formatRows(rows: readonly BenchmarkRow[]): string {
  return toText({
    title: 'Speed',
    columns: ['Suite', 'Size', 'Engine', 'On', 'Threads', 'Target tokens/s', 'Dispatches a batch'],
    rows: rows.map((row) => [
      ...[row.suite, row.size, row.engine],
      row.engine === 'stock' ? `${row.name}, ${row.device}` : row.name,
      figure(row.engine !== 'pytorch' && row.device === 'webgpu' ? null : row.threads),
      ...[row.tokensPerSecond, row.dispatches].map(figure),
    ]),
  });
}

export async function runBench(options: BenchOptions): Promise<void> {
  await openDevice(nodeHost(), options.device, options);
  let announced: unknown;
  const rows = await runBenchmark(requestOf(options), ({ now }) => {
    if (now !== announced) printNote(`Measuring: ${now.suite}, ${now.size}`);
    announced = now;
  }).finally(closeDevice);
  printResult(options, { rows }, () => formatRows(rows));
}
