/** WebGPU fails in silence: a bad call drops its whole submit, and a lost device seems to work. This makes it loud. */
import { InputError } from '../../base/errors';

const FILTERS = ['validation', 'internal', 'out-of-memory'] as const;

export class Faults {
  /** An error that no scope caught may have spoilt any tensor, so the device stays failed. */
  private fatal?: Error;

  constructor(private readonly gpu: GPUDevice) {
    void gpu.lost.then(({ message }) => this.fail(`The GPU device was lost (${message.trim()}).`));
    gpu.addEventListener('uncapturederror', ({ error }) =>
      this.fail(`The GPU reported an error (${error.message.trim()}).`),
    );
  }

  private fail(cause: string): void {
    this.fatal ??= new InputError(`${cause} A study that is resumed goes on from its last checkpoint.`);
  }

  check(): void {
    if (this.fatal) throw this.fatal;
  }

  /** Waits for the device; where it has failed, rejects with that cause rather than with a symptom. */
  async settle<T>(pending: Promise<T>): Promise<T> {
    try {
      return await pending;
    } finally {
      this.check();
    }
  }

  /** Catches the errors of every call until the function returned is called, which must be in the same task. */
  watch(): () => Promise<Error | undefined> {
    for (const filter of FILTERS) this.gpu.pushErrorScope(filter);
    return async () => {
      const scopes = Promise.all(FILTERS.map(() => this.gpu.popErrorScope()));
      const done = this.gpu.queue.onSubmittedWorkDone();
      const [[memory, internal, validation]] = await this.settle(Promise.all([scopes, done]));
      // A failed allocation makes later calls invalid too, so it is the one to report.
      if (memory)
        return new InputError('The GPU ran out of memory. Use smaller micro-batches or a smaller model.');
      const error = internal ?? validation;
      return error ? new Error(`The GPU refused a step: ${error.message.trim()}`) : undefined;
    };
  }
}
