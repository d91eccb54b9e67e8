const LONGEST_STEM = 80;

/** A record's name or a title, safe as a file's name. */
export function fileName(name: string, extension: string): string {
  const stem = [...name.replace(/[^\p{L}\p{N}._-]+/gu, '-')].slice(0, LONGEST_STEM).join('');
  return `${stem.replace(/^[-.]+|[-.]+$/g, '') || 'segue'}.${extension}`;
}

/** Hands the user a file. */
export function download(name: string, content: BlobPart, type = 'text/plain'): void {
  // Spreadsheets take a file without a byte-order mark to be in a legacy encoding.
  const mark =
    name.endsWith('.csv') && typeof content === 'string' && /\P{ASCII}/u.test(content) ? '\ufeff' : '';
  const link = document.createElement('a');
  link.href = URL.createObjectURL(content instanceof Blob ? content : new Blob([mark, content], { type }));
  link.download = name;
  link.click();
  // The browser may read the Blob only once the user has chosen a folder.
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
