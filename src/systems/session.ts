/** The open device, and the stored models that are loaded on it. */
import type { Device } from '../engine/device';
import type { Host } from '../engine/host';
import { openDevice } from '../engine/open-device';
import { Translator } from './translator';
import type { Library } from '../library/library';
import type { DeviceChoice, DeviceInfo } from '../base/devices';
import { readStoredModel } from '../models/stored';
import { loadDictionaries } from '../text/load-tokeniser';

export interface DeviceRequest {
  device: DeviceChoice;
  threads?: number;
}

/** Enough to compare two models, or to show all the ready-made ones in a talk, without reloading any. */
const LOADED_MODELS = 3;

export class Session {
  private opened?: Promise<Device>;
  private queue: Promise<unknown> = Promise.resolve();
  /** By model id and version, least recently used first. */
  private readonly loaded = new Map<string, Translator>();

  constructor(
    readonly library: Library,
    private readonly host: Host,
    private readonly request: DeviceRequest,
  ) {}

  device(): Promise<Device> {
    return (this.opened ??= openDevice(this.host, this.request.device, { threads: this.request.threads }));
  }

  /** Runs work that touches the loaded models, one piece at a time. */
  private inTurn<T>(work: () => Promise<T>): Promise<T> {
    const result = this.queue.then(work);
    this.queue = result.catch(() => undefined);
    return result;
  }

  /** Switches to the kernels that a run started with, so that it resumes exactly. No study may hold a tensor. */
  matchKernels({ kind, kernels }: DeviceInfo): Promise<void> {
    return this.inTurn(async () => {
      const { info } = await this.device();
      if (info.kind !== kind || info.kernels === kernels) return;
      this.unload(0);
      await (this.opened = openDevice(this.host, kind, { threads: this.request.threads, kernels }));
    });
  }

  /** The caller disposes of it. */
  async load(modelId: string): Promise<Translator> {
    await this.device();
    const file = await readStoredModel(this.library, modelId);
    await loadDictionaries(file.description.tokeniser);
    return Translator.load(file);
  }

  /** For interactive work: the model stays loaded until it is trained further or others take its place. */
  withModel<T>(modelId: string, work: (translator: Translator) => Promise<T>): Promise<T> {
    return this.inTurn(async () => {
      const { state } = await this.library.get('models', modelId);
      const key = `${modelId}/${state.validations.length}`;
      const translator = this.loaded.get(key) ?? (await this.load(modelId));
      this.loaded.delete(key);
      this.loaded.set(key, translator);
      this.unload(LOADED_MODELS);
      return work(translator);
    });
  }

  private unload(keep: number): void {
    for (const [key, translator] of this.loaded) {
      if (this.loaded.size <= keep) return;
      translator.dispose();
      this.loaded.delete(key);
    }
  }
}
