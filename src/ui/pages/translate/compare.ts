import { InputError } from '../../../base/errors';
import { formatCount } from '../../format';
import { engine, unlessStale } from '../../workers/engine';
import type { Row } from './Comparison';

/** The page translates as the user types; whole files are for the command line. */
const MAX_SENTENCES = 200;
const TYPING_PAUSE_MILLISECONDS = 120;

export interface ComparisonRequest {
  text: string;
  modelId: string;
  /** The model that translates without context: the same one, or a baseline. */
  rivalId: string;
  contextSize: number;
  beam: number;
  /** One line for each sentence of `text`. */
  targetContext: string;
}

const SENTENCES = new Intl.Segmenter(undefined, { granularity: 'sentence' });

function splitSentences(line: string): string[] {
  return Array.from(SENTENCES.segment(line), ({ segment }) => segment.trim()).filter(Boolean);
}

/** A blank line ends a document. */
function documentsOf(text: string): string[][] {
  return text
    .split(/\n\s*\n/)
    .map((block) => block.split('\n').flatMap((line) => splitSentences(line)))
    .filter((sentences) => sentences.length > 0);
}

export async function compare(request: ComparisonRequest, signal: AbortSignal): Promise<Row[]> {
  const { modelId, rivalId, contextSize, beam } = request;
  await new Promise((resolve) => setTimeout(resolve, TYPING_PAUSE_MILLISECONDS));
  const documents = documentsOf(request.text);
  const count = documents.flat().length;
  if (count > MAX_SENTENCES)
    throw new InputError(
      `This page takes up to ${MAX_SENTENCES} sentences, and the text has ${formatCount(count)}. Shorten it, or use "segue translate".`,
    );

  const given = request.targetContext.split('\n').map((line) => line.trim());
  const rows: Row[] = [];
  for (const sentences of documents) {
    const targetContext = sentences.map((_, index) => given[rows.length + index] ?? '');
    const without = await unlessStale(signal, () =>
      engine.translate({ modelId: rivalId, sentences, contextSize: 0, beam }),
    );
    const translated =
      contextSize === 0
        ? undefined
        : await unlessStale(signal, () =>
            engine.translate({
              modelId,
              sentences,
              contextSize,
              beam,
              ...(targetContext.some(Boolean) && { targetContext }),
            }),
          );
    sentences.forEach((source, index) =>
      rows.push({
        source,
        opensDocument: index === 0,
        withoutContext: without[index],
        withContext: translated?.[index],
      }),
    );
  }
  return rows;
}
