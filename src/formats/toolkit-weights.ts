/** Sockeye's and Marian's (as in `transformers`) parameter names, mapped to ours and back. */
import { InputError } from '../base/errors';
import type { NamedTensor, Tensors } from './safetensors';

type Find = (name: string) => NamedTensor;

/** One of `parts` equal runs of rows, or several in a row. */
function slice({ shape, values }: NamedTensor, parts: number, first: number, count: number): NamedTensor {
  const length = values.length / parts;
  return {
    shape: [(shape[0] / parts) * count, ...shape.slice(1)],
    values: values.subarray(first * length, (first + count) * length),
  };
}

function stack(top: NamedTensor, bottom: NamedTensor): NamedTensor {
  const values = new Float32Array(top.values.length + bottom.values.length);
  values.set(top.values);
  values.set(bottom.values, top.values.length);
  return { shape: [top.shape[0] + bottom.shape[0], ...top.shape.slice(1)], values };
}

function fromSockeye(name: string, find: Find): NamedTensor {
  if (name === 'embedding') return find('embedding_source.embedding.weight');
  if (name === 'output.bias') return find('output_layer.bias');
  const [side, index, block, part, kind] = name.split('.');
  if (index === 'norm') return find(`${side}.final_process.layer_norm.${block}`);
  const layer = `${side}.layers.${index}`;
  const self = side === 'encoder' ? 'self_attention' : 'autoregr_layer';
  const module = block === 'self' ? self : block === 'cross' ? 'enc_attention' : 'ff';
  if (part === 'norm') return find(`${layer}.pre_${module}.layer_norm.${kind}`);
  const linear = (child: string): NamedTensor => find(`${layer}.${module}.${child}.${kind}`);
  if (block === 'feedForward') return linear(part === 'inner' ? 'ff1' : 'ff2');
  if (part === 'output') return linear('ff_out');
  if (block === 'cross') return linear(part === 'query' ? 'ff_q' : 'ff_kv');
  return part === 'query' ? slice(linear('ff_in'), 3, 0, 1) : slice(linear('ff_in'), 3, 1, 2);
}

/** Marian's name for a tensor of ours; for our joined keys and values, its two names. */
function marianNames(name: string): string[] {
  if (name === 'embedding') return ['model.shared.weight'];
  if (name === 'output.bias') return ['final_logits_bias'];
  const [side, index, block, part, kind] = name.split('.');
  const inLayer = (...children: string[]): string[] =>
    children.map((child) => `model.${side}.layers.${index}.${child}.${kind}`);
  if (block === 'feedForward')
    return inLayer(part === 'norm' ? 'final_layer_norm' : part === 'inner' ? 'fc1' : 'fc2');
  const module = block === 'self' ? 'self_attn' : 'encoder_attn';
  if (part === 'norm') return inLayer(`${module}_layer_norm`);
  if (part === 'keyValue') return inLayer(`${module}.k_proj`, `${module}.v_proj`);
  return inLayer(`${module}.${part === 'query' ? 'q_proj' : 'out_proj'}`);
}

function fromMarian(name: string, find: Find): NamedTensor {
  const tensor = marianNames(name).map(find).reduce(stack);
  return name === 'output.bias' ? { ...tensor, shape: [tensor.values.length] } : tensor;
}

export function toMarianNames(ours: Tensors): Tensors {
  const theirs: Tensors = new Map();
  for (const [name, tensor] of ours) {
    const shaped = name === 'output.bias' ? { ...tensor, shape: [1, ...tensor.shape] } : tensor;
    marianNames(name).forEach((part, i, parts) => theirs.set(part, slice(shaped, parts.length, i, 1)));
  }
  return theirs;
}

/** Sockeye saves each head's keys beside its values. This gives all keys, then all values. */
export function separateKeysAndValues({ shape, values }: NamedTensor, heads: number): NamedTensor {
  const length = values.length / (2 * heads);
  const separated = new Float32Array(values.length);
  for (let run = 0; run < 2 * heads; run++)
    separated.set(
      values.subarray(run * length, (run + 1) * length),
      ((run % 2) * heads + (run >> 1)) * length,
    );
  return { shape, values: separated };
}

/** The tensors that we call `names`, from a toolkit's own. */
export function renameWeights(
  toolkit: 'sockeye' | 'marian',
  theirs: Tensors,
  names: readonly string[],
): Tensors {
  const find: Find = (name) => {
    const tensor = theirs.get(name);
    if (!tensor) throw new InputError(`the weights lack the tensor ${name}.`);
    return tensor;
  };
  return new Map(names.map((name) => [name, (toolkit === 'sockeye' ? fromSockeye : fromMarian)(name, find)]));
}
