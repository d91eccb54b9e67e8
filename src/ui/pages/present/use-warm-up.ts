import { useEffect, useState } from 'react';
import { findModel } from '../../../study/scene';
import type { Slide } from '../../../study/slides';
import { useLibrary } from '../../stores/library';
import { engine } from '../../workers/engine';

/** Runs every scene once, so that no shader is compiled before an audience. Gives the share that is done. */
export function useWarmUp(slides: Slide[]): number {
  const loaded = useLibrary((library) => library.loaded);
  const [done, setDone] = useState(0);
  useEffect(() => {
    if (!loaded) return;
    let left = false;
    async function warm(): Promise<void> {
      const { models } = useLibrary.getState();
      for (const [index, { scene }] of slides.entries()) {
        const model = findModel(models, scene.model ?? '');
        // A scene that fails says why when it is shown.
        if (model)
          await engine.translate({ modelId: model.id, sentences: [scene.text ?? ''] }).catch(() => {});
        if (left) return;
        setDone((before) => Math.max(before, (index + 1) / slides.length));
      }
    }
    void warm();
    return () => void (left = true);
  }, [loaded, slides]);
  return done;
}
