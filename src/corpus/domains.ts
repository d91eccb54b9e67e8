import type { Document, Languages } from './documents';

/** What each pair is scored under: its direction where the corpus keeps both, or else its document's domain. */
export function domainsOf(documents: readonly Document[], languages: Languages | undefined): string[] {
  const { source, target } = languages ?? { source: 'source', target: 'target' };
  const hasBoth = documents.some(({ pairs }) => pairs.some(({ reversed }) => reversed));
  return documents.flatMap(({ pairs, domain = 'no domain' }) =>
    pairs.map(({ reversed }) =>
      reversed ? `${target}-${source}` : hasBoth ? `${source}-${target}` : domain,
    ),
  );
}
