/** Measures the open device on the code that studies run: the trainer, beam search and forced scoring. */
import { breathe } from '../../base/breathe';
import { sum } from '../../base/collections';
import { device } from '../../engine/device';
import { Network } from '../network';
import { scoreTokens } from '../scoring';
import { search } from '../search';
import type { BenchmarkProgress, BenchmarkRequest, BenchmarkRow } from './results';
import { checkTrainingFits } from '../model-size';
import { Trainer } from '../training/trainer';
import { race, ratePerSecond, rowOf, type Contender } from './timing';
import { makeWorkload, targetTokens, type Item, type Workload } from './workload';

const ROUNDS = 3;
const LEARNING_RATE = 1e-4;

type Pause = () => Promise<void>;

interface Runner {
  /** Returns the number of target tokens. */
  run(batches: Item[][]): Promise<number>;
  dispose?(): void;
}

function trainingRunner(network: Network, { training, special }: Workload, pause: Pause): Runner {
  const trainer = new Trainer(network, training, special, 1);
  let step = 0;
  return {
    async run(batches) {
      for (const batch of batches) {
        const examples = batch.map(({ source, targets }) => ({
          source,
          target: targets[0],
          sourceStart: 0,
          targetStart: 0,
        }));
        await trainer.update(examples, ++step, LEARNING_RATE, pause);
      }
      return targetTokens(batches.flat());
    },
    dispose: () => trainer.dispose(),
  };
}

function searchRunner(network: Network, { beam, special }: Workload, pause: Pause): Runner {
  return {
    async run(batches) {
      const items = batches
        .flat()
        .map((item) => ({ ...item, maxLength: item.targets[0].length, banned: [] }));
      const found = await search(network, items, { beam, end: special.end }, pause);
      return sum(found.map(([best]) => best.ids.length + 1));
    },
  };
}

function scoringRunner(network: Network, _workload: Workload, pause: Pause): Runner {
  return {
    async run(batches) {
      const items = batches.flat().map((item) => ({ ...item, candidates: item.targets }));
      return (await scoreTokens(network, items, pause)).flat(2).length;
    },
  };
}

const RUNNERS = { train: trainingRunner, decode: searchRunner, score: scoringRunner };

/** Its counts start after one batch, so a buffer or pipeline that another length needs would show. */
export async function segueContender(workload: Workload, pause: Pause = breathe): Promise<Contender> {
  const { suite, architecture, training, batches } = workload;
  if (suite === 'train') checkTrainingFits(architecture, training.microBatchTokens, device().memoryLimit);
  const network = new Network(architecture).randomise(1);
  let runner: Runner | undefined;
  const close = (): void => {
    runner?.dispose?.();
    network.dispose();
    device().trim();
  };
  try {
    const { run } = (runner = RUNNERS[suite](network, workload, pause));
    await run(batches.slice(0, 1));
    const warm = device().counters();
    let batchesRun = 0;
    const pass = (): Promise<number> => {
      batchesRun += batches.length;
      return run(batches);
    };
    return {
      async round() {
        const perSecond = await ratePerSecond(pass);
        const now = device().counters();
        return {
          name: device().info.name,
          perSecond,
          dispatches: Math.round((now.dispatches - warm.dispatches) / batchesRun),
          newBuffers: now.buffersCreated - warm.buffersCreated,
          newPipelines: now.pipelinesCreated - warm.pipelinesCreated,
          readBacks: now.readBacks - warm.readBacks,
        };
      },
      close,
    };
  } catch (error) {
    close();
    throw error;
  }
}

/** Stops, by rejecting, soon after `signal` aborts. */
export async function runBenchmark(
  { suites, sizes }: BenchmarkRequest,
  onProgress?: (progress: BenchmarkProgress) => void,
  signal?: AbortSignal,
): Promise<BenchmarkRow[]> {
  const { kind, threads, software } = device().info;
  const cases = sizes.flatMap((size) => suites.map((suite) => ({ suite, size })));
  const pause = (): Promise<void> => breathe().then(() => signal?.throwIfAborted());
  const rows: BenchmarkRow[] = [];
  for (const now of cases) {
    const report = (share: number): void =>
      onProgress?.({ now, fraction: (rows.length + share) / cases.length, rows });
    report(0);
    // An emulated GPU takes seconds over each batch.
    const contender = await segueContender(
      makeWorkload(now.suite, now.size, software ? 1 : undefined),
      pause,
    );
    const [reading] = await race([contender], ROUNDS, report).finally(() => contender.close());
    rows.push(rowOf({ ...now, device: kind, engine: 'segue', threads }, reading));
  }
  return rows;
}
