import { useEffect, useState } from 'react';
import type { Scene } from '../../../inspector/scene';
import { modelsOf } from '../../../inspector/scene-models';
import type { Slide } from '../../../inspector/slides';
import { useLibrary } from '../../stores/library';
import { engine } from '../../workers/engine';
import { choiceOf, focusOf, inspect } from '../translate/inspect';

async function rehearse(scene: Scene, signal: AbortSignal): Promise<void> {
  const { model, second } = modelsOf(scene, useLibrary.getState().models);
  const focus = model && focusOf(await inspect(scene, second ? [model, second] : [model], signal), scene);
  if (focus && focus.word !== undefined)
    await engine.explainWord(choiceOf(focus.model), focus.sentence, focus.word, signal);
}

/** Runs every scene once, so that no shader is compiled before an audience. Gives the share that is done. */
export function useWarmUp(slides: Slide[]): number {
  const loaded = useLibrary((library) => library.loaded);
  const [done, setDone] = useState(0);
  useEffect(() => {
    const controller = new AbortController();
    async function warm(): Promise<void> {
      for (const [index, { scene }] of slides.entries()) {
        // A scene that fails says why when it is shown.
        await rehearse(scene, controller.signal).catch(() => {});
        if (controller.signal.aborted) return;
        setDone((before) => Math.max(before, (index + 1) / slides.length));
      }
    }
    if (loaded) void warm();
    return () => controller.abort();
  }, [loaded, slides]);
  return done;
}
