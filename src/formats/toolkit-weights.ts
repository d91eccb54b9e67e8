/** The parameter names of Sockeye, and of Marian and T5 in `transformers`, mapped to ours. */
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
export function marianNames(name: string): string[] {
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

const T5_PARTS: Record<string, string[]> = { query: ['q'], keyValue: ['k', 'v'], output: ['o'] };

/** T5's name for a tensor of ours; for our joined keys and values, its two names. */
export function t5Names(name: string, gated: boolean): string[] {
  if (name === 'embedding') return ['shared.weight'];
  if (name === 'output.weight') return ['lm_head.weight'];
  const [side, index, block, part] = name.split('.');
  if (index === 'norm') return [`${side}.final_layer_norm.weight`];
  if (index === 'relativeBias')
    return [`${side}.block.0.layer.0.SelfAttention.relative_attention_bias.weight`];
  const blocks = side === 'encoder' ? ['self', 'feedForward'] : ['self', 'cross', 'feedForward'];
  const layer = `${side}.block.${index}.layer.${blocks.indexOf(block)}`;
  if (part === 'norm') return [`${layer}.layer_norm.weight`];
  if (block === 'feedForward') {
    const child = part === 'output' ? 'wo' : part === 'gate' ? 'wi_0' : gated ? 'wi_1' : 'wi';
    return [`${layer}.DenseReluDense.${child}.weight`];
  }
  const module = block === 'self' ? 'SelfAttention' : 'EncDecAttention';
  return T5_PARTS[part].map((child) => `${layer}.${module}.${child}.weight`);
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

/** The tensors that we call `names`, from Sockeye's own. */
export function fromSockeyeNames(theirs: Tensors, names: readonly string[]): Tensors {
  const find: Find = (name) => {
    const tensor = theirs.get(name);
    if (!tensor) throw new InputError(`the weights lack the tensor ${name}.`);
    return tensor;
  };
  return new Map(names.map((name) => [name, fromSockeye(name, find)]));
}
