/** Keeps an inspection in step with a scene, at a pace that suits its models. */
import { useState } from 'react';
import type { Scene } from '../../../inspector/scene';
import type { ModelRecord } from '../../../library/records';
import { useAsync, useJustChanged } from '../../hooks';
import { inspect, isSlow, type Inspection, type Row } from './inspect';

/** A slow model waits for this pause. For a quick one, only the views do. */
const TYPING_PAUSE_MILLISECONDS = { quick: 300, slow: 500 };

/** A model's first answer includes reading its weights. */
const answered = new Set<string>();

export interface Inspecting {
  /** The latest result, which stays in view until a better one comes. */
  inspection?: Inspection;
  error?: string;
  /** The inspection is not yet that of the scene. */
  loading: boolean;
  typing: boolean;
  /** What is being done, where that takes long enough to tell. */
  activity?: string;
}

/** The rows whose sentences have not changed, so that the table does not shrink while it is translated again. */
function stillStanding(rows: Row[], sentences: string[]): Row[] {
  const changed = rows.findIndex(({ source }, at) => source !== sentences[at]);
  return changed < 0 ? rows : rows.slice(0, changed);
}

export function useInspection(scene: Scene, models: ModelRecord[]): Inspecting {
  const { text, lines, targetContext, contextSize, beam } = scene;
  const slow = models.some(isSlow);
  const typing = useJustChanged(
    JSON.stringify([text, targetContext]),
    TYPING_PAUSE_MILLISECONDS[slow ? 'slow' : 'quick'],
  );
  const versions = models.map(({ id, name, languages, state }) => [
    id,
    name,
    languages,
    state.validations.length,
    state.stopped,
  ]);
  const who = JSON.stringify(versions);
  const asked = JSON.stringify([text, lines, targetContext, contextSize, beam, who]);
  const [shown, setShown] = useState<{ who: string; inspection: Inspection }>();
  const [progress, setProgress] = useState<{ asked: string; done: number; total: number }>();

  const { error, loading } = useAsync(
    async (signal) => {
      function showSoFar({ rows }: Inspection, sentences: string[]): void {
        if (signal.aborted) return;
        const done = rows.length;
        for (const { id } of done > 0 ? models : []) answered.add(id);
        setProgress({ asked, done, total: sentences.length });
        setShown((old) => {
          const later =
            old?.who === who ? stillStanding(old.inspection.rows.slice(done), sentences.slice(done)) : [];
          return { who, inspection: { models, rows: [...rows, ...later] } };
        });
      }
      const whole = await inspect(scene, models, signal, slow ? showSoFar : undefined);
      showSoFar(
        whole,
        whole.rows.map(({ source }) => source),
      );
    },
    [asked],
    slow && typing,
  );

  function activity(): string {
    const cold = models.find(({ id }) => !answered.has(id));
    if (cold) return `Loading ${cold.name}…`;
    if (progress?.asked !== asked || progress.total <= 2) return 'Translating…';
    return `Translating sentence ${Math.min(progress.done + 1, progress.total)} of ${progress.total}…`;
  }
  return {
    ...{ error, loading, typing },
    inspection: error ? undefined : shown?.inspection,
    activity: slow && loading ? activity() : undefined,
  };
}
