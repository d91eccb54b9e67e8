import type { Piece } from './model-file';

const CODE_UNITS = 2 ** 16;

/** Finds the pieces that start at a place in a text. */
export class PieceTrie {
  /** From node × CODE_UNITS + code unit to the next node. The root is 0. */
  private readonly edges = new Map<number, number>();
  private readonly ends = new Map<number, Piece>();

  constructor(pieces: readonly Piece[]) {
    for (const piece of pieces) {
      let node = 0;
      for (let i = 0; i < piece.text.length; i++) {
        const edge = node * CODE_UNITS + piece.text.charCodeAt(i);
        node = this.edges.get(edge) ?? this.edges.size + 1;
        this.edges.set(edge, node);
      }
      this.ends.set(node, piece);
    }
  }

  /** Shortest first. */
  piecesAt(text: string, start: number): Piece[] {
    const found: Piece[] = [];
    for (let [at, node] = [start, 0]; at < text.length; at++) {
      node = this.edges.get(node * CODE_UNITS + text.charCodeAt(at)) ?? 0;
      if (node === 0) break;
      const piece = this.ends.get(node);
      if (piece) found.push(piece);
    }
    return found;
  }
}
