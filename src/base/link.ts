/** Plain data as the last part of a link: JSON in base64url. */
import type { z } from 'zod';
import { fromBase64, toBase64 } from './base64';
import { InputError } from './errors';

export function encodeForLink(value: unknown): string {
  const base64 = toBase64(new TextEncoder().encode(JSON.stringify(value)));
  return base64.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
}

export function decodeLink(encoded: string): unknown {
  try {
    const bytes = fromBase64(encoded.replaceAll('-', '+').replaceAll('_', '/'));
    return JSON.parse(new TextDecoder().decode(bytes));
  } catch {
    throw new InputError('This link is damaged, and may have been cut short. Ask for the whole link.');
  }
}

export function readLink<T>(encoded: string, schema: z.ZodType<T>): T {
  const result = schema.safeParse(decodeLink(encoded));
  if (result.success) return result.data;
  const [{ path, message }] = result.error.issues;
  throw new InputError(`This link is damaged, or from a newer Segue (${[...path, message].join(': ')}).`);
}
