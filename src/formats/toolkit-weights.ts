/** Sockeye's and Marian's (as in `transformers`) parameter names, mapped to ours. */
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

function fromMarian(name: string, find: Find): NamedTensor {
  if (name === 'embedding') return find('model.shared.weight');
  if (name === 'output.bias') {
    const { values } = find('final_logits_bias');
    return { shape: [values.length], values };
  }
  const [side, index, block, part, kind] = name.split('.');
  const inLayer = (child: string): NamedTensor => find(`model.${side}.layers.${index}.${child}.${kind}`);
  if (block === 'feedForward')
    return inLayer(part === 'norm' ? 'final_layer_norm' : part === 'inner' ? 'fc1' : 'fc2');
  const module = block === 'self' ? 'self_attn' : 'encoder_attn';
  if (part === 'norm') return inLayer(`${module}_layer_norm`);
  if (part === 'keyValue') return stack(inLayer(`${module}.k_proj`), inLayer(`${module}.v_proj`));
  return inLayer(`${module}.${part === 'query' ? 'q_proj' : 'out_proj'}`);
}

/** The tensors that we call `names`, from a toolkit's own. */
export function renameWeights(
  toolkit: 'sockeye' | 'marian',
  theirs: Tensors,
  names: readonly string[],
): Tensors {
  const find: Find = (name) => {
    const tensor = theirs.get(name);
    if (!tensor) throw new InputError(`The weights lack the tensor ${name}.`);
    return tensor;
  };
  return new Map(names.map((name) => [name, (toolkit === 'sockeye' ? fromSockeye : fromMarian)(name, find)]));
}
