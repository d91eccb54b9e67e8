/** Sockeye reads tokens as words between spaces, so each of our ids gets a name with no white space in it. */
import { range } from '../../base/collections';
import type { Tokeniser } from '../../text/tokeniser';

/** Sockeye fixes these four ids. Ours are the same, with our mask in the place of its unknown word. */
const RESERVED = ['<pad>', '<unk>', '<s>', '</s>'];

/** All that Python might split at, or that a text file might not keep. */
const UNSAFE = /[\p{Z}\p{Cc}\p{Cf}\p{Cs}]/gu;

const spelt = (character: string): string =>
  `<U+${(character.codePointAt(0) ?? 0).toString(16).toUpperCase()}>`;

export class SockeyeTokens {
  readonly names: string[];
  readonly ids = new Map<string, number>();

  constructor(tokeniser: Tokeniser) {
    this.names = range(tokeniser.size).map((id) => {
      let name = RESERVED[id] ?? tokeniser.piece(id).replace(UNSAFE, spelt);
      while (this.ids.has(name)) name += `#${id}`;
      this.ids.set(name, id);
      return name;
    });
  }

  line(ids: readonly number[]): string {
    return `${ids.map((id) => this.names[id]).join(' ')}\n`;
  }
}
