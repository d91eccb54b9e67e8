/** The little-endian number types of weight files, by their safetensors names, read as float32. */
import { Float16Array } from '@petamoriken/float16';
import { range } from '../base/collections';

export const NUMBER_BYTES = { F64: 8, F32: 4, F16: 2, BF16: 2, I64: 8, I32: 4 } as const;
export type NumberType = keyof typeof NUMBER_BYTES;

export const isNumberType = (name: string): name is NumberType => Object.hasOwn(NUMBER_BYTES, name);

/** By their bits. Looking them up is ten times as fast as converting each. */
let halves: Float32Array | undefined;

/** Aligned float32 data is not copied. */
export function toFloat32(bytes: Uint8Array, type: NumberType): Float32Array {
  const count = bytes.length / NUMBER_BYTES[type];
  const { buffer, byteOffset } = bytes.byteOffset % NUMBER_BYTES[type] === 0 ? bytes : new Uint8Array(bytes);
  switch (type) {
    case 'F32':
      return new Float32Array(buffer, byteOffset, count);
    case 'F64':
      return new Float32Array(new Float64Array(buffer, byteOffset, count));
    case 'I32':
      return new Float32Array(new Int32Array(buffer, byteOffset, count));
    case 'I64':
      return Float32Array.from(new BigInt64Array(buffer, byteOffset, count), Number);
    case 'BF16': {
      const wide = new Uint32Array(new Uint16Array(buffer, byteOffset, count));
      for (let i = 0; i < count; i++) wide[i] <<= 16;
      return new Float32Array(wide.buffer);
    }
    case 'F16': {
      halves ??= Float32Array.from(new Float16Array(Uint16Array.from(range(2 ** 16)).buffer));
      const [bits, values] = [new Uint16Array(buffer, byteOffset, count), new Float32Array(count)];
      for (let i = 0; i < count; i++) values[i] = halves[bits[i]];
      return values;
    }
  }
}
