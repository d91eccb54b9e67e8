import { Option, type Command } from 'commander';
import type { DeviceRequest } from '../jobs/session';
import { DEVICE_CHOICES } from '../study/settings';
import { integer } from './options';

export interface ModelOptions extends DeviceRequest {
  model: string;
  /** Sentences of context; by default as many as the model was trained with. */
  context?: number;
}

export function addDeviceOptions(command: Command): Command {
  return command
    .addOption(new Option('--device <NAME>', 'where models run').choices(DEVICE_CHOICES).default('auto'))
    .option('--threads <N>', 'for WebAssembly (default: one for each core, up to 8)', integer(1, 64));
}
