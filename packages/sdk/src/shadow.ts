import type { Run } from "./run.ts";

export type ShadowOptions = {
  /** How many shadows may be under way. Default 1,000. One more is not run, and is recorded as a timeout. */
  maxShadows?: number;
  /** A shadow that takes longer is recorded as a timeout. Default 300,000. */
  shadowTimeoutMs?: number;
};

/** Records every shadow run, answered or not. Otherwise a rollout would compare only the requests that the candidate handles. */
export class Shadows {
  readonly #options: ShadowOptions;
  #running = 0;

  constructor(options: ShadowOptions) {
    this.#options = options;
  }

  async observe(run: Run, work: (signal: AbortSignal) => unknown): Promise<void> {
    const { maxShadows = 1000, shadowTimeoutMs = 300_000 } = this.#options;
    if (this.#running >= maxShadows) return run.timeOut(`It was not run: ${maxShadows} shadows were under way.`);
    this.#running++;
    const stop = new AbortController();
    let timer: NodeJS.Timeout | undefined;
    await new Promise<void>((resolve) => {
      const timeOut = (): void => {
        const cause = `No answer in ${shadowTimeoutMs / 1000} s.`;
        run.timeOut(cause);
        resolve();
        stop.abort(new Error(cause));
      };
      // It keeps the process alive, which would otherwise end with no word of a shadow that hangs.
      timer = setTimeout(timeOut, Math.min(shadowTimeoutMs, 2 ** 31 - 1));
      Promise.resolve(stop.signal)
        .then(work)
        .then(
          (output) => run.end({ output }),
          (error) => run.fail(error),
        )
        .then(resolve);
    });
    clearTimeout(timer);
    this.#running--;
  }
}
