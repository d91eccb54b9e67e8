import { useEffect, useState } from 'react';
import { findModel, type Scene } from '../../../inspector/scene';
import type { Slide } from '../../../inspector/slides';
import { useLibrary } from '../../stores/library';
import { engine } from '../../workers/engine';
import { focusOf, inspect } from '../translate/inspect';

async function rehearse(scene: Scene, signal: AbortSignal): Promise<void> {
  const { models } = useLibrary.getState();
  const named = [scene.model, scene.secondModel].flatMap((name) => findModel(models, name ?? '') ?? []);
  const focus = named.length > 0 && focusOf(await inspect(scene, named, signal), scene.chosen);
  if (focus && focus.word !== undefined)
    await engine.explainWord({ modelId: focus.model.id }, focus.sentence, focus.word, signal);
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
