import { sum } from '../../base/collections';
import { formatCount, plural } from '../../base/wording';
import { onBothSides, type Sides } from './bags';
import { sizeOf, type AlignedDocument } from './links';

/** How many sentences of these documents have no link, and so are dropped. */
export function countUnlinked(documents: readonly AlignedDocument[]): Sides<number> {
  return onBothSides((side) =>
    sum(
      documents.map(
        (aligned) => aligned[side].sentences.length - sum(aligned.links.map((link) => sizeOf(link[side]))),
      ),
    ),
  );
}

/** For the corpus's card, and for the command line. */
export function describeAlignment(documents: readonly AlignedDocument[]): string {
  const unlinked = countUnlinked(documents);
  const links = sum(documents.map((aligned) => aligned.links.length));
  return (
    `Aligned: ${plural(links, 'link')} in ${plural(documents.length, 'pair')} of documents; ` +
    `dropped ${formatCount(unlinked.source)} source and ${formatCount(unlinked.target)} target sentences that had no link.`
  );
}
