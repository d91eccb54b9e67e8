/** Which way a model translates, where it must be told. */
import { InputError } from '../base/errors';
import type { Languages } from '../corpus/documents';
import { pairName } from '../formats/languages';
import { listed } from '../formats/wording';
import type { ModelRecord } from '../library/records';
import type { Direction } from '../library/settings';
import { baseLanguage } from '../text/language';

export type Directed = Pick<ModelRecord, 'name' | 'languages' | 'directions'>;

/** ISO 639's code for several languages: the source of a model that works out for itself what it is reading. */
export const ANY_SOURCE = 'mul';

/** The direction for these languages, with their regions if it can be. */
export function findDirection(
  { directions = [] }: Partial<Directed>,
  wanted: Languages,
): Direction | undefined {
  const matching = (spell: (language: string) => string): Direction | undefined =>
    directions.find(
      ({ source, target }) =>
        (source === ANY_SOURCE || spell(source) === spell(wanted.source)) &&
        spell(target) === spell(wanted.target),
    );
  return matching((language) => language.toLowerCase()) ?? matching(baseLanguage);
}

export const listDirections = ({ directions = [] }: Directed): string => listed(directions.map(pairName));

/** Undefined for a model that needs no telling. Without `wanted`, the model's default. */
export function chooseDirection(model: Directed, wanted = model.languages): Direction | undefined {
  if (!model.directions?.length) return undefined;
  const found = wanted && findDirection(model, wanted);
  if (found) return found;
  if (!wanted && model.directions.length === 1) return model.directions[0];
  throw new InputError(
    wanted
      ? `The model “${model.name}” does not translate ${pairName(wanted)}. It knows ${listDirections(model)}.`
      : `Choose the languages for the model “${model.name}”. It knows ${listDirections(model)}.`,
  );
}

/** On test data, a default direction would give figures for the wrong language in silence. */
export function directionForData(
  model: Directed,
  data: Pick<Directed, 'name' | 'languages'>,
  stated?: Languages,
): Direction | undefined {
  const wanted = data.languages ?? stated;
  if (!wanted && (model.directions?.length ?? 0) > 1)
    throw new InputError(
      `“${data.name}” does not state its languages, and the model “${model.name}” knows ${listDirections(model)}. Give the languages.`,
    );
  return chooseDirection(model, wanted);
}

/** Whether the model translates these languages. What is not stated is taken to match. */
export function translates(model: Omit<Directed, 'name'>, languages: Languages | undefined): boolean {
  const known = model.directions?.length
    ? model.directions
    : model.languages && [{ ...model.languages, prefix: '' }];
  return !known || !languages || findDirection({ directions: known }, languages) !== undefined;
}
