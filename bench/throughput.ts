/** The speed of one matrix product on each engine, beside what the machine allows. */
import { printNote } from '../src/cli/output';
import type { Machine } from './machine';
import { raceProcesses, type Job } from './processes';

export const SIDE = 512;

export interface Throughput {
  what: string;
  gigaflops: number;
}

export async function measureThroughput({ adapter, python }: Machine): Promise<Throughput[]> {
  printNote('Measuring: matrix products');
  const product = (engine: Job['engine'], device: Job['device']): Job => ({
    ...{ engine, device, threads: 1 },
    work: { suite: 'matmul', side: SIDE },
  });
  const jobs = new Map<string, Job>([
    ['Segue, WASM, one thread', product('segue', 'wasm')],
    ['Stock, WASM, one thread', product('stock', 'wasm')],
    ["WASM's limit on one core", { ...product('segue', 'wasm'), work: { suite: 'peak' } }],
  ]);
  if (python.torch) jobs.set('Native, one thread', product('pytorch', 'wasm'));
  if (adapter !== 'none') {
    jobs.set(`Segue, WebGPU, ${adapter} adapter`, product('segue', 'webgpu'));
    jobs.set(`Stock, WebGPU, ${adapter} adapter`, product('stock', 'webgpu'));
  }
  const readings = await raceProcesses([...jobs.values()], 3);
  return [...jobs.keys()].map((label, i) => ({
    what: `${label} (${readings[i].name})`,
    gigaflops: readings[i].perSecond / 1e9,
  }));
}
