/** A model file is safetensors whose metadata holds, under "segue", all else that is needed to run it. */
import { z } from 'zod';
import { fileError } from '../../base/errors';
import { Fingerprint } from '../../base/hash';
import { describeFault } from '../../base/wording';
import { bytesOf, readSafetensors, safetensorsHeader, type Tensors } from '../../formats/safetensors';
import { inChunks } from '../../library/library';
import { checkArchitecture, parameterShapes } from '../model-size';
import { architectureSchema, directionSchema, schemeSchema } from '../../library/settings';

const MODEL_FORMAT = 1;

const descriptionSchema = z.object({
  name: z.string(),
  languages: z.object({ source: z.string(), target: z.string() }).optional(),
  directions: z.array(directionSchema).optional(),
  architecture: architectureSchema,
  scheme: schemeSchema,
  /** As `Tokeniser.toJSON` gives it. */
  tokeniser: z.unknown(),
});
export type ModelDescription = z.infer<typeof descriptionSchema>;

export interface ModelFile {
  description: ModelDescription;
  tensors: Tensors;
}

function checksum(descriptionText: string, tensors: Tensors): string {
  const fingerprint = new Fingerprint().add(new TextEncoder().encode(descriptionText));
  for (const name of [...tensors.keys()].sort())
    fingerprint.add(bytesOf(tensors.get(name)?.values ?? new Float32Array()));
  return fingerprint.finish();
}

export function modelChecksum({ description, tensors }: ModelFile): string {
  return checksum(JSON.stringify(description), tensors);
}

export function modelMetadata(file: ModelFile, knownChecksum = modelChecksum(file)): Record<string, string> {
  const segue = JSON.stringify(file.description);
  return { segue, segue_format: `${MODEL_FORMAT}`, segue_checksum: knownChecksum };
}

export function* writeModelFile(file: ModelFile, knownChecksum?: string): Generator<Uint8Array> {
  const { tensors } = file;
  const entries = [...tensors].map(([name, { shape }]) => ({ name, shape }));
  yield safetensorsHeader(entries, modelMetadata(file, knownChecksum));
  for (const { values } of tensors.values()) yield* inChunks(bytesOf(values));
}

export function readModelFile(bytes: Uint8Array, file: string): ModelFile {
  const fail = (cause: string): Error => fileError(file, undefined, cause);
  const { tensors, metadata } = readSafetensors(bytes, file);
  if (!metadata.segue) throw fail('these weights are not a Segue model.');
  if (Number(metadata.segue_format) > MODEL_FORMAT)
    throw fail(
      `this model has format ${metadata.segue_format}, from a newer Segue. Update Segue to open it.`,
    );
  if (checksum(metadata.segue, tensors) !== metadata.segue_checksum)
    throw fail('the model does not match its checksum, so it was altered or damaged.');
  const { data: description, error } = descriptionSchema.safeParse(JSON.parse(metadata.segue));
  if (!description) throw fail(`in the model's description, ${describeFault(error, 'the whole')}`);
  checkArchitecture(description.architecture);
  for (const { name, shape } of parameterShapes(description.architecture)) {
    if (String(tensors.get(name)?.shape) !== String(shape))
      throw fail(`the tensor ${name} is missing, or is not of shape [${shape.join(', ')}].`);
  }
  return { description, tensors };
}
