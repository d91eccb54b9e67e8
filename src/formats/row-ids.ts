/** The columns that tell one row from another. */
import { wordsOf } from './file-names';

const ID =
  /^((seg(ment)?|sent(ence)?|line|row|item|example|sample|utt(erance)?|turn|pair) ?)?(id|idx|index|no|nr|num|number|key|uid)$|^(seg(ment)?|line|row|item|turn)$/;

export const isIdName = (name: string): boolean =>
  name.trim() === '#' || ID.test(wordsOf(name.replace(/([a-z])([A-Z])/g, '$1 $2')).join(' '));

/** A spreadsheet saves 007 as 7, and a data frame 7 as 7.0. */
export const plainId = (id: string): string => id.trim().replace(/^0*(\d+)(\.0+)?$/, '$1');
