import { sum } from '../../base/collections';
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
  const number = (value: number): string => value.toLocaleString('en');
  const unlinked = countUnlinked(documents);
  const links = sum(documents.map((aligned) => aligned.links.length));
  return (
    `Aligned: ${number(links)} ${links === 1 ? 'link' : 'links'} in ${number(documents.length)} ${documents.length === 1 ? 'pair' : 'pairs'} of documents; ` +
    `dropped ${number(unlinked.source)} source and ${number(unlinked.target)} target sentences that had no link.`
  );
}
