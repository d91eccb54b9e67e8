/** Released models that Segue offers to fetch from the hub. None of them is part of Segue. */
import type { ModelRecord } from '../records';

export interface ReleasedCard {
  hubName: string;
  /** Of its weights. */
  bytes: number;
  summary: string;
  /** What to expect of it with context. */
  caution: string;
  credit: string;
}

const T5 = {
  summary: 'It translates real English into German, French and Romanian.',
  credit: 'By Google (Raffel et al., 2020), under Apache 2.0.',
};

/** The way in to real language, and the default for free text once it is stored. */
export const REAL_MODEL: ReleasedCard = {
  hubName: 'google-t5/t5-small',
  bytes: 242_043_056,
  caution: 'It was never tuned on context, and mends the pronoun in about half of everyday passages.',
  ...T5,
};

const RELEASED: ReleasedCard[] = [
  REAL_MODEL,
  { hubName: 'google-t5/t5-base', bytes: 891_646_390, caution: 'It was never tuned on context.', ...T5 },
];

export const findReleased = (hubName?: string): ReleasedCard | undefined =>
  RELEASED.find((card) => card.hubName === hubName);

export const isHubName = (name: string): boolean => /^\w[\w.-]*\/\w[\w.-]*$/.test(name);

export const shortName = (hubName: string): string => hubName.slice(hubName.indexOf('/') + 1);

/** Undefined for a model that was trained here, or came from files. */
export const hubNameOf = ({ importedFrom }: Pick<ModelRecord, 'importedFrom'>): string | undefined =>
  importedFrom !== undefined && isHubName(importedFrom) ? importedFrom : undefined;
