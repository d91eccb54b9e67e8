/** Hands the user a file. */
export function download(fileName: string, content: BlobPart, type = 'text/plain'): void {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(content instanceof Blob ? content : new Blob([content], { type }));
  link.download = fileName;
  link.click();
  // The browser may read the Blob only once the user has chosen a folder.
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
