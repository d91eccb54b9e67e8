/** Tells the published JSON sets apart by their keys. */
import type { ContrastiveItem, SetFamily } from '../../corpus/contrastive';
import { isObject, type JsonObject } from '../json';
import { contraproItems } from './contrapro';
import { ctxproItems } from './ctxpro';
import { discevalmtAnaphoraItems, discevalmtLexicalItems } from './discevalmt';
import { voitaItems } from './voita';

interface JsonSetFormat {
  format: string;
  family: SetFamily;
  /** Keys of its first entry. */
  keys: string[];
  isList: boolean;
  read(name: string, value: unknown): ContrastiveItem[];
}

const FORMATS: JsonSetFormat[] = [
  {
    format: 'ContraPro JSON',
    family: 'contrapro',
    keys: ['src segment', 'errors'],
    isList: true,
    read: contraproItems,
  },
  { format: 'CTXPRO', family: 'ctxpro', keys: ['src segment', 'expected'], isList: true, read: ctxproItems },
  { format: 'Voita JSON', family: 'voita', keys: ['dst', 'true_ind'], isList: true, read: voitaItems },
  {
    format: 'DiscEvalMT',
    family: 'discevalmt',
    keys: ['src', 'trg'],
    isList: false,
    read: discevalmtAnaphoraItems,
  },
  {
    format: 'DiscEvalMT',
    family: 'discevalmt',
    keys: ['examples'],
    isList: false,
    read: discevalmtLexicalItems,
  },
];

export function jsonSetFormat(value: unknown): JsonSetFormat | undefined {
  const first: unknown =
    typeof value === 'object' && value !== null ? Object.values(value as JsonObject)[0] : undefined;
  return FORMATS.find(
    ({ keys, isList }) =>
      isList === Array.isArray(value) && isObject(first) && keys.every((key) => key in first),
  );
}

export function setFormatOf(value: unknown): string | undefined {
  return jsonSetFormat(value)?.format;
}
