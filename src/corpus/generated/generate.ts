import type { z } from 'zod';
import { InputError } from '../../base/errors';
import { anaphoraOptionsSchema, generateAnaphora } from './anaphora/corpus';
import type { GeneratedCorpus } from './generator';
import { generateTando, tandoOptionsSchema } from './tando/corpus';

type Generator = (name: string, options: Record<string, unknown>) => GeneratedCorpus;

function validated<Options>(
  schema: z.ZodType<Options>,
  generate: (options: Options) => GeneratedCorpus,
): Generator {
  return (name, options) => {
    const result = schema.safeParse(options);
    if (result.success) return generate(result.data);
    const [{ path, message }] = result.error.issues;
    const subject = path.length > 0 ? `The option "${path.join('.')}"` : 'An option';
    throw new InputError(`${subject} of the ${name} generator is not valid. ${message}.`);
  };
}

const GENERATORS = new Map([
  ['anaphora', validated(anaphoraOptionsSchema, generateAnaphora)],
  ['tando', validated(tandoOptionsSchema, generateTando)],
]);

/** A synthetic corpus with its contrastive sets. The same options always give the same text. */
export function generateCorpus(generator: string, options: Record<string, unknown>): GeneratedCorpus {
  const generate = GENERATORS.get(generator);
  if (!generate)
    throw new InputError(
      `There is no corpus generator "${generator}". Choose ${[...GENERATORS.keys()].join(' or ')}.`,
    );
  return generate(generator, options);
}
