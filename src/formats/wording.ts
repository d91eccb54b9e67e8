/** Small pieces of the messages that readers give. */

/** "1 line", "2,011 lines". */
export function counted(count: number, noun: string): string {
  return `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
}

export function excerpt(text: string, length = 40): string {
  return `“${text.length > length ? `${text.slice(0, length)}…` : text}”`;
}

/** "a, b, c and 12 more". */
export function listed(names: readonly string[], most = 8): string {
  const rest = names.length - most;
  return names.slice(0, most).join(', ') + (rest > 0 ? ` and ${rest.toLocaleString('en')} more` : '');
}

export function megabytes(bytes: number): string {
  return `${Math.round(bytes / 2 ** 20).toLocaleString('en')} MB`;
}
