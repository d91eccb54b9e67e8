/** What the Studies page asks of the data worker: results, and human evaluations. */
import { newId } from '../base/hash';
import { InputError } from '../base/errors';
import { readText } from '../formats/decode';
import { fileFromBlob } from '../formats/input-file';
import { readJson } from '../formats/json';
import { compareLabels } from '../metrics/contrastive';
import { groupIndices } from '../metrics/figures';
import type { Library } from '../library/library';
import { parseRecipe } from './plan';
import { parseRatingsFile, writeRatingsFile } from './ratings/file';
import { peopleAmong, readRatings, storeRatings } from '../library/ratings/stored';
import { ratingsCsv, summariseRatings } from './ratings/summary';
import { answerSchema, personOf, raterSchema, type Answer, type Ratings } from '../library/ratings/task';
import type { Recipe } from '../library/recipe';
import { buildStudyResults } from './results/build';
import type { Section, StudyResults } from './results/types';
import { readSet } from '../library/stored/data';
import type { StudyRequest } from './engine-api';
import { studyWorkload, type Workload } from './workload';

export interface StudiesApi {
  readRecipe(file: File): Promise<Recipe>;
  studyWorkload(request: StudyRequest): Promise<Workload>;
  studyResults(studyId: string): Promise<StudyResults>;
  /** How many of a set's items have their antecedent at each distance. */
  countDistances(setId: string): Promise<{ distance: string; items: number }[]>;
  readRatings(id: string): Promise<Ratings>;
  summariseRatings(id: string): Promise<Section>;
  /** Returns the rater's id. One whose name is known goes on where they stopped. */
  addRater(id: string, name: string): Promise<string>;
  saveAnswer(id: string, raterId: string, answer: Answer): Promise<void>;
  /** `task` leaves out all answers. */
  exportRatings(id: string, what: 'task' | 'answers' | 'csv'): Promise<string>;
  /** Returns the id of the human evaluation that the file started, or added its answers to. */
  importRatings(file: File): Promise<string>;
}

export function createStudiesApi(library: Library): StudiesApi {
  return {
    readRecipe: async (file) => parseRecipe(await readJson(fileFromBlob(file.name, file)), file.name),

    studyWorkload: (request) => studyWorkload(library, request),

    studyResults: (studyId) => buildStudyResults(library, studyId),

    async countDistances(setId) {
      const { items } = await readSet(library, setId);
      return [...groupIndices(items.keys(), (at) => items[at].tags.distance)]
        .map(([distance, { length }]) => ({ distance, items: length }))
        .sort((a, b) => compareLabels(a.distance, b.distance));
    },

    async readRatings(id) {
      const ratings = await readRatings(library, id);
      return { ...ratings, raters: peopleAmong(ratings.raters) };
    },

    summariseRatings: async (id) => summariseRatings(await readRatings(library, id)),

    async addRater(id, name) {
      const rater = raterSchema.safeParse({ id: newId(), name: name.trim(), answers: [] }).data;
      if (!rater) throw new InputError('A rater’s name needs from 1 to 120 characters.');
      const ratings = await readRatings(library, id);
      const known = ratings.raters.find((other) => personOf(other) === personOf(rater));
      if (!known) await storeRatings(library, { ...ratings, raters: [rater] });
      return (known ?? rater).id;
    },

    async saveAnswer(id, raterId, answer) {
      const ratings = await readRatings(library, id);
      const rater = ratings.raters.find((other) => other.id === raterId);
      if (!rater) throw new InputError('This rater is not part of the human evaluation.');
      await storeRatings(library, {
        ...ratings,
        raters: [{ ...rater, answers: [answerSchema.parse(answer)] }],
      });
    },

    async exportRatings(id, what) {
      const ratings = await readRatings(library, id);
      if (what === 'csv') return ratingsCsv(ratings);
      return writeRatingsFile(what === 'task' ? { ...ratings, raters: [] } : ratings);
    },

    async importRatings(file) {
      return storeRatings(
        library,
        parseRatingsFile(await readText(fileFromBlob(file.name, file)), file.name),
      );
    },
  };
}
