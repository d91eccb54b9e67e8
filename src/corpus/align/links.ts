/** An alignment as data: documents, the links between their sentences, and the context blocks they make. */
import { joinText } from '../../text/length';
import { blocksOf } from '../blocks';
import type { Document, SentencePair } from '../documents';

/** From `start` up to, but not including, `end`. */
export interface Span {
  start: number;
  end: number;
}

export interface TextDocument {
  name: string;
  sentences: string[];
  /** For subtitles: when each is shown, in seconds. */
  times?: Span[];
}

export interface Link {
  source: Span;
  target: Span;
  /** From 0 to 1: a probability in order, a similarity for comparable text, an overlap in time for subtitles. */
  score: number;
}

export interface AlignedDocument {
  source: TextDocument;
  target: TextDocument;
  /** In the order of the source. No sentence is in two. */
  links: Link[];
}

export function sizeOf({ start, end }: Span): number {
  return end - start;
}

export function overlap(a: Span, b: Span): number {
  return Math.max(0, Math.min(a.end, b.end) - Math.max(a.start, b.start));
}

export function follows(link: Link, previous: Link): boolean {
  return link.source.start === previous.source.end && link.target.start === previous.target.end;
}

/** Adds a link that the user made, in place of any that shares a sentence with it. */
export function withLink(links: readonly Link[], source: Span, target: Span): Link[] {
  const others = links.filter((link) => !overlap(link.source, source) && !overlap(link.target, target));
  return [...others, { source, target, score: 1 }].sort((a, b) => a.source.start - b.source.start);
}

export function pairOf({ source, target }: AlignedDocument, link: Link): SentencePair {
  return {
    source: joinText(source.sentences.slice(link.source.start, link.source.end)),
    target: joinText(target.sentences.slice(link.target.start, link.target.end)),
  };
}

/** A sentence without a link, on either side, ends a block. */
export function toBlocks(aligned: AlignedDocument): Document[] {
  const runs: SentencePair[][] = [];
  aligned.links.forEach((link, index, links) => {
    if (index === 0 || !follows(link, links[index - 1])) runs.push([]);
    runs[runs.length - 1].push(pairOf(aligned, link));
  });
  return blocksOf({ id: aligned.source.name }, runs);
}

export function countBlocks({ links }: AlignedDocument): number {
  return links.filter((link, index) => index === 0 || !follows(link, links[index - 1])).length;
}
