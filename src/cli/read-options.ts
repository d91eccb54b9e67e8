/** The flags that correct how files are read, shared by every command that takes a corpus or a set. */
import { InvalidArgumentError, Option, type Command } from 'commander';
import type { Languages } from '../corpus/documents';
import { parseLanguageTags } from '../formats/languages';
import {
  CORPUS_ROLES,
  DIRECTIONS,
  SET_ROLES,
  type CorpusOptions,
  type Role,
  type SetOptions,
} from '../formats/reading';
import { integer, langsOption, repeated } from './options';

/** As commander gives them. `readOptions` turns them into what the readers take. */
export type ReadFlags = Omit<
  CorpusOptions & SetOptions,
  'languages' | 'roles' | 'goesWith' | 'detokenise'
> & {
  langs?: Languages;
  map?: Record<string, Role>;
  detokenize?: boolean;
};

function mapping(
  known: readonly Role[],
): (text: string, earlier?: Record<string, Role>) => Record<string, Role> {
  return (text, earlier) => {
    const [, word, field] = /^([^=]+)=(.+)$/.exec(text) ?? [];
    const role = known.find((candidate) => candidate === word);
    if (!role) throw new InvalidArgumentError(`Write ROLE=NAME, where ROLE is one of ${known.join(', ')}.`);
    return { ...earlier, [field]: role };
  };
}

const delimiter = (text: string): string => (text === 'tab' || text === '\\t' ? '\t' : text);

/** Keeps the varieties, by which readers choose between pt-PT and pt-BR. */
export function corpusLangsOption(
  description = 'the source and target languages, such as en-de or en-pt-BR',
): Option {
  return langsOption(description, parseLanguageTags);
}

function addCommon(command: Command, roles: readonly Role[]): Command {
  return command
    .option(
      '--map <ROLE=NAME>',
      `give a column or a file its role (${roles.join(', ')}); repeatable`,
      mapping(roles),
    )
    .option('--delimiter <TEXT>', 'what parts the columns of a table, such as ";" or tab', delimiter)
    .option('--header', "a table's first row names its columns")
    .option('--no-header', "a table's first row is data")
    .option('--separator <TEXT>', 'what parts the sentences of one line, such as __eou__')
    .option('--detokenize', 'undo Moses tokenising, in data that was published with it');
}

export function addCorpusReadOptions(command: Command): Command {
  return addCommon(command.addOption(corpusLangsOption()), CORPUS_ROLES)
    .option(
      '--document-length <N>',
      'cut documents after N pairs; 1 makes every pair stand alone',
      integer(1),
    )
    .addOption(
      new Option('--direction <HOW>', 'what to do with rows written the other way round').choices(DIRECTIONS),
    )
    .option('--keep-tags', 'keep marker lines such as <sp> and language tags such as <2en>')
    .option('--strip <TAG>', 'remove this tag wherever it stands; repeatable', repeated)
    .option('--split-by-name', "take each file's split from the words train, dev and test in its path");
}

export function addSetReadOptions(command: Command): Command {
  return addCommon(command.addOption(langsOption()), SET_ROLES)
    .option('--candidates <N>', 'how many consecutive lines or rows make one item', integer(2))
    .option('--set <NAME>', 'which set, where the files hold several');
}

export function readOptions({ langs, map, detokenize, ...flags }: ReadFlags): CorpusOptions & SetOptions {
  // `--encoding` is applied as the files are opened.
  return { ...flags, encoding: undefined, languages: langs, roles: map, detokenise: detokenize };
}
