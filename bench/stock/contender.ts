import * as tf from '@tensorflow/tfjs';
import { setWasmPaths } from '@tensorflow/tfjs-backend-wasm';
import { WebGPUBackend } from '@tensorflow/tfjs-backend-webgpu';
import { Random } from '../../src/base/random';
import type { Host } from '../../src/engine/host';
import { requestGpu } from '../../src/engine/webgpu/open';
import type { Tensors } from '../../src/formats/safetensors';
import { ratePerSecond, type Contender } from '../../src/models/benchmark/timing';
import { targetTokens, type Item, type Workload } from '../../src/models/benchmark/workload';
import { parameterShapes } from '../../src/models/model-size';
import type { ClassicArchitecture } from '../../src/library/settings';
import { StockModel } from './model';
import { stockLoss, stockScores, stockSearch } from './tasks';

let dispatches = 0;

class CountingBackend extends WebGPUBackend {
  override runWebGPUProgram(...call: Parameters<WebGPUBackend['runWebGPUProgram']>): tf.TensorInfo {
    dispatches += 1;
    return super.runWebGPUProgram(...call);
  }
}

/** Under Node, tfjs's WASM backend has one thread. */
export async function openStock(
  kind: 'wasm' | 'webgpu',
  host: Host,
  wasm: Uint8Array<ArrayBuffer>,
): Promise<void> {
  tf.enableProdMode();
  if (kind === 'wasm') {
    tf.env().platform.fetch = async () => new Response(wasm);
    setWasmPaths('', true);
  } else {
    const { gpu, adapterInfo } = await requestGpu(host);
    tf.registerBackend('webgpu', () => new CountingBackend(gpu, adapterInfo));
  }
  if (!(await tf.setBackend(kind))) throw new Error(`tfjs could not start its ${kind} backend.`);
}

export function randomWeights(architecture: ClassicArchitecture): Tensors {
  const random = new Random(1);
  return new Map(
    parameterShapes(architecture).map(({ name, shape }) => {
      const centre = name.endsWith('norm.weight') ? 1 : 0;
      const spread = Math.sqrt(3 / (shape[1] ?? 1_000));
      const values = new Float32Array(tf.util.sizeFromShape(shape)).map(
        () => centre + spread * (2 * random.next() - 1),
      );
      return [name, { shape, values }];
    }),
  );
}

export function stockContender({
  suite,
  architecture,
  training,
  batches,
  beam,
  special,
}: Workload): Contender {
  const dropout = suite === 'train' ? training.dropout : undefined;
  const model = new StockModel(architecture, randomWeights(architecture), dropout);
  const optimiser = tf.train.adam(1e-4, training.adam.beta1, training.adam.beta2, training.adam.epsilon);
  const run = {
    train: (batch: Item[]) => optimiser.minimize(() => stockLoss(model, batch, training.labelSmoothing)),
    decode: (batch: Item[]) => stockSearch(model, batch, beam, special.end),
    score: (batch: Item[]) => stockScores(model, batch),
  }[suite];
  let batchesRun = 0;

  async function pass(): Promise<number> {
    for (const batch of batches) await run(batch);
    batchesRun += batches.length;
    // The last variable to be updated, so that the GPU has finished.
    if (suite === 'train') await Object.values(model.weights).at(-1)?.data();
    return targetTokens(batches.flat());
  }

  return {
    round: async () => ({
      name: `tfjs ${tf.version_core}`,
      perSecond: await ratePerSecond(pass),
      dispatches: dispatches > 0 ? Math.round(dispatches / batchesRun) : null,
    }),
    close: () => tf.disposeVariables(),
  };
}

/** Each call returns the floating-point operations that it did. */
export function stockMatmul(side: number): () => Promise<number> {
  const [a, b] = [tf.randomUniform([side, side]), tf.randomUniform([side, side])];
  return async () => {
    const product = tf.matMul(a, b);
    await product.data();
    product.dispose();
    return 2 * side ** 3;
  };
}
