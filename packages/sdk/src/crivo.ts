import { AsyncLocalStorage } from "node:async_hooks";
import type {
  ExperimentResult,
  Feedback,
  FeedbackCounts,
  FeedbackToken,
  FeedbackTokenRequest,
  GateAnswer,
  Label,
  LabelCounts,
  Rollback,
  RollbackRequest,
} from "./api-types.ts";
import { CrivoError } from "./errors.ts";
import { runExperiment } from "./experiment.ts";
import type { ExperimentAgent, ExperimentOptions } from "./experiment-types.ts";
import { addFeedback, createFeedbackToken } from "./feedback.ts";
import { type GateOptions, passGate, rollBack } from "./gate.ts";
import { addLabels } from "./labels.ts";
import { Recorder, type RecorderOptions, type RecordingStats } from "./recorder.ts";
import { Rollout, type RolloutOptions } from "./rollout.ts";
import { type ExecutionFields, observe, Run } from "./run.ts";
import type { Scorer } from "./score-once.ts";
import { runScorer, type ScorerCounts, type ScorerOptions } from "./scorer.ts";
import { type ShadowOptions, Shadows } from "./shadow.ts";
import { Transport } from "./transport.ts";
import { innerRuns } from "./trial.ts";

export type CrivoOptions = RecorderOptions &
  ShadowOptions & {
    /** Default: `CRIVO_URL`, else http://127.0.0.1:3000. */
    url?: string;
    /** Default: `CRIVO_API_KEY`. */
    apiKey?: string;
    /** For executions that don't name their own; so are `version` and `environment`. */
    agent?: string;
    version?: string;
    environment?: string;
  };

/** Recording never throws and never waits. The gate's calls return only on a pass. */
export class Crivo {
  readonly #transport: Transport;
  readonly #recorder: Recorder;
  readonly #defaults: ExecutionFields;
  readonly #current = new AsyncLocalStorage<Run>();
  readonly #rollouts = new Map<string, Rollout>();
  readonly #shadows: Shadows;

  constructor({ url, apiKey, agent, version, environment, ...options }: CrivoOptions = {}) {
    this.#transport = new Transport({ url, apiKey });
    this.#recorder = new Recorder(this.#transport, options);
    this.#shadows = new Shadows(options);
    this.#defaults = { agent, version, environment };
  }

  /** How many executions were stored, were lost, and still wait. */
  get stats(): RecordingStats {
    return this.#recorder.stats;
  }

  /** The run that the calling code is inside, if any. */
  get currentRun(): Run | undefined {
    return this.#current.getStore();
  }

  /** Records a finished execution, and gives its id. */
  record(execution: ExecutionFields): string {
    const run = this.#newRun().set(this.#defaults).set(execution);
    run.record();
    return run.id;
  }

  /** Starts a run that you end yourself, as for a streamed answer. */
  start(fields: ExecutionFields = {}): Run {
    return this.#newRun()
      .set({ ...this.#defaults, started_at: new Date().toISOString() })
      .set(fields);
  }

  /** Times `work`, and records what it returns as the output, or what it throws as an error. Both pass through. */
  run<Result>(fields: ExecutionFields, work: (run: Run) => Result): Result {
    const run = this.start(fields);
    return observe(
      () => this.#current.run(run, work, run),
      (output) => run.end({ output }),
      (error) => run.fail(error),
    );
  }

  /** Makes each call of `agent` a run, with its arguments as the input. */
  wrap<Args extends unknown[], Result>(
    agent: (...args: Args) => Result,
    fields: ExecutionFields = {},
  ): (...args: Args) => Result {
    const crivo = this;
    return function (this: unknown, ...args) {
      return crivo.run({ input: oneOrAll(args), ...fields }, () => agent.apply(this, args));
    };
  }

  /** Makes each call of `tool` a tool call of the current run. Outside a run it is a plain call. */
  tool<Args extends unknown[], Result>(name: string, tool: (...args: Args) => Result): (...args: Args) => Result {
    const crivo = this;
    return function (this: unknown, ...args) {
      const run = crivo.currentRun;
      return run ? run.tool(name, oneOrAll(args), () => tool.apply(this, args)) : tool.apply(this, args);
    };
  }

  /** Follows the agent's rollouts in an environment, to choose versions locally. The same options give the same object. */
  rollout(options: RolloutOptions): Rollout {
    const { agent = this.#defaults.agent, environment = this.#defaults.environment } = options;
    const key = JSON.stringify([agent, environment, options.stableVersion, options.refreshIntervalMs]);
    const rollout = this.#rollouts.get(key) ?? new Rollout(this.#transport, { ...options, agent, environment });
    this.#rollouts.set(key, rollout);
    return rollout;
  }

  /** Records `work` as the shadow of the current run. It needs no awaiting, and never rejects. `signal` aborts at its time limit. */
  async shadow(version: string | null, work: (version: string, signal: AbortSignal) => unknown): Promise<void> {
    const live = this.currentRun;
    if (!version || !live || innerRuns.getStore()) return;
    // The live run goes first.
    await new Promise((resolve) => setImmediate(resolve));
    const run = live.startShadow(version);
    await this.#shadows.observe(run, (signal) => this.#current.run(run, work, version, signal));
  }

  /** Sends what is buffered, and says whether all of it was stored in time. It never rejects. */
  flush(timeoutMs: number = 10_000): Promise<boolean> {
    return this.#recorder.flush(timeoutMs);
  }

  /** Makes the runs that a registered experiment still lacks, and gives its result, whatever the verdict. */
  runExperiment(id: string, agent: ExperimentAgent, options: ExperimentOptions = {}): Promise<ExperimentResult> {
    return runExperiment({ transport: this.#transport, current: this.#current }, id, agent, options);
  }

  /**
   * Has `score` score a code evaluator's work, until it is stopped or, if asked, none is left. A call that throws, hangs
   * or returns anything invalid is stored as an error. Under `crivo run` it scores one run and exits.
   */
  runScorer(evaluator: string, score: Scorer, options: ScorerOptions): Promise<ScorerCounts> {
    return runScorer(this.#transport, evaluator, score, options);
  }

  /** Stores all of these labels, or rejects. What is buffered is sent first, since a label needs its execution. */
  async addLabels(labels: Label[]): Promise<LabelCounts> {
    await this.flush();
    return addLabels(this.#transport, labels);
  }

  /** Stores all of this feedback, or rejects. It may come before its execution, and sending it twice is harmless. */
  addFeedback(feedback: Feedback | Feedback[]): Promise<FeedbackCounts> {
    return addFeedback(this.#transport, [feedback].flat());
  }

  /** Makes a token with which a browser can send feedback on one execution to one evaluator. */
  createFeedbackToken(request: FeedbackTokenRequest): Promise<FeedbackToken> {
    return createFeedbackToken(this.#transport, request);
  }

  /**
   * Asks whether a version may enter an environment. Anything but a pass rejects.
   * The answer's `risks` say what each policy's evidence establishes, and whether its judge is unchecked.
   */
  gate(options: GateOptions): Promise<GateAnswer> {
    return this.#ask("gate/checks", options);
  }

  /** Asks the gate, and on a pass moves the version. Anything but a pass rejects. */
  promote(options: GateOptions): Promise<GateAnswer> {
    return this.#ask("promotions", options);
  }

  /** Gives an environment back to a version that held it before. */
  rollBack(request: RollbackRequest): Promise<Rollback> {
    return rollBack(this.#transport, request);
  }

  #newRun(): Run {
    return innerRuns.getStore()?.() ?? new Run(this.#recorder);
  }

  /** The gate must not pass on the good runs while a bad one is still in this process, or was dropped by it. */
  async #ask(path: "gate/checks" | "promotions", options: GateOptions): Promise<GateAnswer> {
    const origin = { agent: String(options.agent), version: String(options.version) };
    const unstored = await this.#recorder.findUnstored(origin, Math.min(options.timeoutMs ?? 30_000, 30_000));
    if (unstored) throw new CrivoError("unsent_executions", `The gate was not asked. ${unstored}`);
    return passGate(this.#transport, path, options);
  }
}

function oneOrAll(args: unknown[]): unknown {
  return args.length > 1 ? args : args[0];
}
