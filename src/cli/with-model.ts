/** Opens `--model` on its device for the length of some work. */
import { closeDevice } from '../engine/device';
import { openDevice } from '../engine/open-device';
import type { DeviceRequest } from '../systems/session';
import { Translator } from '../systems/translator';
import { isUntunedMarian, UNTUNED_WARNING } from '../models/open-model';
import type { ModelFile } from '../models/weights/model-file';
import { loadDictionaries } from '../text/load-tokeniser';
import { openModel } from './model-files';
import { nodeHost } from './node-host';
import { printWarning } from './output';

export interface ModelOptions extends DeviceRequest {
  model: string;
  /** Sentences of context; by default as many as the model was trained with. */
  context?: number;
}

export async function withModel<T>(
  options: ModelOptions,
  work: (translator: Translator, description: ModelFile['description']) => Promise<T>,
): Promise<T> {
  const file = await openModel(options.model);
  if (options.context && file.description.scheme.kind === 'sentence')
    printWarning(
      isUntunedMarian(file.description)
        ? UNTUNED_WARNING
        : 'this model is sentence-level, so it is given no context.',
    );
  await loadDictionaries(file.description.tokeniser);
  await openDevice(nodeHost(), options.device, options);
  return Translator.load(file)
    .then((translator) => work(translator, file.description))
    .finally(closeDevice);
}
