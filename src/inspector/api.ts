/** What the inspector asks of the side that runs models. An aborted request stops at its next pause. */
import { breathe } from '../base/breathe';
import type { DocumentOptions, SourceDocument } from '../systems/documents';
import { attentionMaps } from './attention';
import { inspectDocuments } from './document';
import { explainWord } from './word';
import type { Pacer } from '../models/pacing';
import type { Analysis, AnalysisRequest } from './analysis';
import type { AttentionKind, AttentionMaps, Explanation, InspectedSentence } from './inspection';
import { analyseContext } from './analyse-context';
import type { Session } from '../systems/session';

export interface InspectRequest extends DocumentOptions {
  modelId: string;
  documents: SourceDocument[];
}

export interface InspectApi {
  /** As [document][sentence]. */
  inspect(request: InspectRequest, signal?: AbortSignal): Promise<InspectedSentence[][]>;
  explainWord(
    modelId: string,
    sentence: InspectedSentence,
    word: number,
    signal?: AbortSignal,
  ): Promise<Explanation>;
  attention(modelId: string, sentence: InspectedSentence, kind: AttentionKind): Promise<AttentionMaps>;
  /** Other requests are served while it runs. */
  analyseContext(
    request: AnalysisRequest,
    onProgress?: (fraction: number) => void,
    signal?: AbortSignal,
  ): Promise<Analysis>;
}

function pacer(signal?: AbortSignal, onProgress?: (fraction: number) => void): Pacer {
  let reported = 0;
  return async (fraction) => {
    if (fraction - reported >= 0.01) onProgress?.((reported = fraction));
    await breathe();
    signal?.throwIfAborted();
  };
}

export function createInspectApi(session: Session): InspectApi {
  return {
    inspect: ({ modelId, documents, ...options }, signal) =>
      session.withModel(modelId, (translator) =>
        inspectDocuments(translator, documents, options, pacer(signal)),
      ),

    explainWord: (modelId, sentence, word, signal) =>
      session.withModel(modelId, (translator) => explainWord(translator, sentence, word, pacer(signal))),

    attention: (modelId, sentence, kind) =>
      session.withModel(modelId, (translator) => attentionMaps(translator, sentence, kind)),

    async analyseContext(request, onProgress, signal) {
      const translator = await session.load(request.modelId);
      try {
        return await analyseContext(session.library, translator, request, pacer(signal, onProgress));
      } finally {
        translator.dispose();
      }
    },
  };
}
