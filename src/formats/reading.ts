/** What a reader understood of some files, and how the user corrects it. */
import { InputError } from '../base/errors';
import type { Languages } from '../corpus/documents';

export const CORPUS_ROLES = [
  'source',
  'target',
  'reference',
  'output',
  'document',
  'domain',
  'split',
  'source-language',
  'target-language',
  'ignore',
] as const;
/** In a set, `target` is the right translation, or every candidate where each has a line of its own. */
export const SET_ROLES = [
  'source',
  'target',
  'contrastive',
  'candidate',
  'answer',
  'item',
  'source-context',
  'target-context',
  'expected',
  'tag',
  'ignore',
] as const;
export type Role = (typeof CORPUS_ROLES)[number] | (typeof SET_ROLES)[number];

/** Roles that several fields can have at once. */
export const SHARED_ROLES: readonly Role[] = [
  'reference',
  'output',
  'contrastive',
  'candidate',
  'source-context',
  'target-context',
  'tag',
  'ignore',
];

/** A column of a table, or one of several line-aligned files. */
export interface Field {
  name: string;
  role: Role;
  sample: string;
  /** A column's place in its table, from 1. */
  column?: number;
}

export const DIRECTIONS = ['turn', 'as-written', 'only'] as const;

export interface ReadOptions {
  /** Chooses among the languages that the files hold, and sets the direction. A variety (pt-BR) may be named. */
  languages?: Languages;
  /** By a column's name, its number from 1, or a file's name. These win over the guesses. */
  roles?: Record<string, Role>;
  encoding?: string;
  /** Between the columns of a table. */
  delimiter?: string;
  /** Whether a table's first row names its columns. */
  header?: boolean;
  /** Between the sentences of one line, such as `__eou__` or `<sep>`. */
  separator?: string;
  /** Undoes Moses tokenising, in data that was published with it. */
  detokenise?: boolean;
}

export interface CorpusOptions extends ReadOptions {
  /** Cuts documents after this many pairs; with 1, every pair stands alone. */
  documentLength?: number;
  /** Rows written the other way round are turned (the default), kept as written, or left out (`only`). */
  direction?: (typeof DIRECTIONS)[number];
  /** Keeps marker lines such as `<sp>` and leading language tags such as `<2en>` as text. */
  keepTags?: boolean;
  /** Further tags to remove wherever they stand. */
  strip?: string[];
  /** Takes each document's split from the words train, dev, valid and test in its file's path. */
  splitByName?: boolean;
}

export interface SetOptions extends ReadOptions {
  /** How many consecutive lines or rows make one item. */
  candidates?: number;
  /** Where the files hold several sets: the name of one, or a part of it. */
  set?: string;
  /** Or the file of scores or translations that goes with it, from which the set can be told. */
  goesWith?: { name: string; lines: number };
}

export interface Understanding {
  /** For people: "TMX", "line-aligned text". */
  format: string;
  files: string[];
  /** Empty where the format leaves nothing to choose. */
  fields: Field[];
  /** What was guessed, changed or left out. Reading the documents can add more. */
  notes: Set<string>;
}

/** The files were read, but which field is which must be said. */
export class MappingError extends InputError {
  constructor(
    message: string,
    readonly fields: Field[],
  ) {
    super(message);
  }
}

export const MAPPING_ADVICE = 'Say which is which (on the command line, with --map ROLE=NAME).';

export function namesField(key: string, name: string): boolean {
  return name.toLowerCase() === key.toLowerCase() || name.endsWith(`/${key}`);
}

/** A key such as `2` or `column 2` names a field by its place. Otherwise -1. */
function placeIn(key: string, fields: readonly Field[]): number {
  const place = Number(/^(?:column )?([1-9]\d*)$/.exec(key)?.[1]);
  return place <= fields.length ? place - 1 : -1;
}

/** The same roles by the columns' places, which stay when their names change with the header or the encoding. */
export function rolesByPlace(fields: readonly Field[], roles: ReadOptions['roles']): ReadOptions['roles'] {
  if (!roles || fields.some(({ column }, at) => column !== at + 1)) return roles;
  const keyOf = (key: string): string => {
    const at = fields.findIndex(({ name }) => name === key);
    return at < 0 ? key : `column ${at + 1}`;
  };
  return Object.fromEntries(Object.entries(roles).map(([key, role]) => [keyOf(key), role]));
}

/** The guessed roles with the user's laid over them. A role that only one field can have moves. */
export function withChosenRoles(guessed: Field[], roles: ReadOptions['roles'] = {}): Field[] {
  const chosen = new Map<number, Role>();
  for (const [key, role] of Object.entries(roles)) {
    let index = guessed.findIndex(({ name }) => namesField(key, name));
    if (index < 0) index = placeIn(key, guessed);
    if (index >= 0) chosen.set(index, role);
  }
  const taken = new Set([...chosen.values()].filter((role) => !SHARED_ROLES.includes(role)));
  return guessed.map((field, index) => ({
    ...field,
    role: chosen.get(index) ?? (taken.has(field.role) ? 'ignore' : field.role),
  }));
}

/** A misspelt name must not pass for a correction. */
export function checkChosenRoles(fields: Field[], roles: ReadOptions['roles'] = {}): void {
  for (const key of Object.keys(roles)) {
    if (fields.some(({ name }) => namesField(key, name)) || placeIn(key, fields) >= 0) continue;
    const known =
      fields.length > 0
        ? `There are: ${fields.map(({ name }) => name).join(', ')}.`
        : 'This format has none to choose.';
    throw new MappingError(`There is no column or file “${key}”. ${known}`, fields);
  }
}

export function indexesOf(fields: readonly Field[], role: Role): number[] {
  return fields.flatMap((field, index) => (field.role === role ? [index] : []));
}

/** Whether the user said which field is the source or the target, which then must not be turned round. */
export function choosesSides({ roles = {} }: ReadOptions): boolean {
  return Object.values(roles).some((role) => role === 'source' || role === 'target');
}
