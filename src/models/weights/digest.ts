import { createSHA1, createSHA256 } from 'hash-wasm';

export interface Digest {
  update(bytes: Uint8Array): unknown;
  digest(form: 'hex'): string;
}

/** A hash of hundreds of megabytes, as they come. `crypto.subtle` cannot stream, and needs a secure origin. */
export async function startDigest(algorithm: 'sha256' | 'sha1'): Promise<Digest> {
  // Node's own is five times as fast.
  const native = globalThis.process?.getBuiltinModule?.('node:crypto');
  return native?.createHash(algorithm) ?? (algorithm === 'sha1' ? createSHA1() : createSHA256());
}
