/** Small pieces of the messages that readers give. */
import { formatCount } from '../base/wording';

export function excerpt(text: string, length = 40): string {
  return `“${text.length > length ? `${text.slice(0, length)}…` : text}”`;
}

/** "a, b, c and 12 more". */
export function listed(names: readonly string[], most = 8): string {
  const rest = names.length - most;
  return names.slice(0, most).join(', ') + (rest > 0 ? ` and ${formatCount(rest)} more` : '');
}

export function megabytes(bytes: number): string {
  return `${formatCount(Math.round(bytes / 2 ** 20))} MB`;
}
