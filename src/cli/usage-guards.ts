/** Refuses command lines on which something that was typed would be ignored. It holds for every command. */
import type { Command } from 'commander';

/** Whether a flag's later value still holds all that its earlier one did, as a growing list does. */
function keeps(earlier: unknown, later: unknown): boolean {
  if (typeof earlier !== 'object' || typeof later !== 'object') return earlier === later;
  return Object.entries(earlier ?? {}).every(([key, value]) =>
    keeps(value, (later as Record<string, unknown>)[key]),
  );
}

function refuseDroppedValues(command: Command): void {
  const given = new Map<string, unknown>();
  for (const option of command.options) {
    const key = option.attributeName();
    // Commander's own listener, which parses and stores the value, has run before this one.
    command.on(`option:${option.name()}`, () => {
      const value: unknown = command.getOptionValue(key);
      if (given.has(key) && !keeps(given.get(key), value))
        command.error(`error: option '${option.flags}' contradicts an earlier one. Give only one of them.`);
      given.set(key, structuredClone(value));
    });
  }
  command.commands.forEach(refuseDroppedValues);
}

/** An unset shell variable must not pass for an option that was left out, or for the current folder. */
function refuseEmptyValues(command: Command): void {
  const empty = command.options.find(
    (option) =>
      option.long !== '--join' && [command.getOptionValue(option.attributeName())].flat().includes(''),
  );
  if (empty) command.error(`error: option '${empty.flags}' was given an empty value.`);
  if (command.args.includes('')) command.error('error: an argument is empty.');
}

/** Call it once every command is registered. */
export function guardUsage(program: Command): void {
  refuseDroppedValues(program);
  program.hook('preAction', (_, command) => refuseEmptyValues(command));
}
