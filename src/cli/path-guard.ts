/**
 * No command overwrites what it reads, or writes two things to one path. Before a command starts, `guardPaths`
 * takes both kinds of path from its command line; every file is then checked again as it is written.
 */
import { fstatSync, readdirSync, readlinkSync, realpathSync, statSync, type BigIntStats } from 'node:fs';
import { basename, dirname, join, resolve, sep } from 'node:path';
import type { Command } from 'commander';
import { fileError } from '../base/errors';

/** The flags that name what is written. Any other value that names a file is taken for an input. */
const OUTPUT_FLAG = /^--(out(-.+)?|bundle|export-lines)$/;
/** How far into a folder each kind of value is read; others to any depth. A name may be a folder's by chance. */
const DEPTHS = new Map([
  ['NAME', 0],
  ['RECIPE', 0],
  ['M', 1],
  ['DIR', 1],
]);

/** Each input's name, by what it is on the disk, so that no link or spelling hides it. */
const inputs = new Map<string, string>();
/** The flag of each output, by its place. */
const outputs = new Map<string, string>();

const identityOf = ({ dev, ino }: BigIntStats): string => `${dev}:${ino}`;

/** Whatever cannot be looked at is reported by the code that opens it. */
function attempt<T>(look: () => T): T | undefined {
  try {
    return look();
  } catch {
    return undefined;
  }
}

const infoOf = (path: string): BigIntStats | undefined => attempt(() => statSync(path, { bigint: true }));

/** Where a path leads once its links are followed, also if nothing is there yet. */
export function destinationOf(path: string, linksLeft = 40): string {
  const real = attempt(() => realpathSync.native(path));
  if (real !== undefined || dirname(path) === path) return real ?? path;
  const folder = destinationOf(dirname(path), linksLeft);
  const link = linksLeft > 0 ? attempt(() => readlinkSync(path)) : undefined;
  return link ? destinationOf(resolve(folder, link), linksLeft - 1) : join(folder, basename(path));
}

/** The disks of macOS and Windows ignore letter case. */
function placeOf(path: string): string {
  return process.platform === 'linux' ? destinationOf(path) : destinationOf(path).toLowerCase();
}

/** Marks a file, or the files of a folder, as read. Needed only for a path that is not on the command line. */
export function protectInput(path: string, depth = Infinity, above: string[] = []): void {
  const info = infoOf(path);
  if (info?.isFile()) inputs.set(identityOf(info), path);
  if (!info?.isDirectory() || depth === 0 || above.includes(identityOf(info))) return;
  for (const name of attempt(() => readdirSync(path)) ?? [])
    if (!name.startsWith('.')) protectInput(join(path, name), depth - 1, [...above, identityOf(info)]);
}

export function refuseIfInput(path: string): void {
  const info = infoOf(path);
  const input = info && inputs.get(identityOf(info));
  if (input === undefined) return;
  const which = resolve(input) === resolve(path) ? '' : ` (${input})`;
  throw fileError(
    path,
    undefined,
    `this is an input${which}, and would be overwritten. Write somewhere else.`,
  );
}

const sharedPath = (path: string, first: string, second: string): Error =>
  fileError(path, undefined, `both ${first} and ${second} would write here. Give each a path of its own.`);

/** Checks, before any is written, the files and folders that a command will put into its output folder. */
export function reserveInFolder(folder: string, names: readonly string[]): void {
  for (const path of names.map((name) => join(folder, name))) {
    refuseIfInput(path);
    for (const [place, flag] of outputs)
      if (`${place}${sep}`.startsWith(`${placeOf(path)}${sep}`))
        throw sharedPath(path, outputs.get(placeOf(folder)) ?? folder, flag);
  }
}

function declareOutput(path: string, flag: string): void {
  const info = infoOf(path);
  // A device such as /dev/null takes any number of outputs.
  if (info && !info.isFile() && !info.isDirectory()) return;
  refuseIfInput(path);
  const earlier = outputs.get(placeOf(path));
  if (earlier) throw sharedPath(path, earlier, flag);
  outputs.set(placeOf(path), flag);
}

const textsOf = (value: unknown): string[] => [value].flat().filter((one) => typeof one === 'string');

export function guardPaths(command: Command): void {
  const flags = command.options.map((option) => ({
    flag: option.long ?? '',
    kind: option.argChoices ? 'NAME' : (/<(\w+)/.exec(option.flags)?.[1] ?? ''),
    values: textsOf(command.getOptionValue(option.attributeName())),
  }));
  const written = flags.filter(({ flag, values }) => OUTPUT_FLAG.test(flag) && values.length > 0);
  if (written.length === 0) return;

  const operands = command.registeredArguments.map((argument, index) => ({
    kind: argument.name(),
    values: textsOf(command.processedArgs[index]),
  }));
  for (const { kind, values } of [...operands, ...flags.filter((flag) => !written.includes(flag))])
    for (const value of values) protectInput(value, DEPTHS.get(kind));
  const redirected = attempt(() => fstatSync(0, { bigint: true }));
  if (redirected?.isFile()) inputs.set(identityOf(redirected), 'standard input');

  for (const { flag, values } of written) for (const path of values) declareOutput(path, flag);
}
