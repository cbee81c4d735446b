/** A fault that the gate once had, as a change to today's source. `from` must occur once in `file`, under `packages/`. */
export type Mutation = {
  name: string;
  /** How the oracle must object. A test that fails in another way has not caught it. */
  symptom: "Wrong pass" | "Dead end";
  file: string;
  from: string;
  to: string;
};

export const MUTATIONS: Mutation[] = [
  {
    name: "two-percent-tolerated",
    symptom: "Wrong pass",
    file: "core/src/gate/environment.ts",
    from: "max_unjudged_share: shareSchema.prefault(0)",
    to: "max_unjudged_share: shareSchema.prefault(0.02)",
  },
  {
    name: "outage-tolerated",
    symptom: "Wrong pass",
    file: "services/src/release/facts/unaccounted-runs.ts",
    from: "WHEN retrying_now OR (retrying AND NOT scored) THEN 'retrying'",
    to: "",
  },
  {
    name: "replaced-errors-drop-out",
    symptom: "Wrong pass",
    file: "services/src/release/facts/unaccounted-runs.ts",
    from: "IS_DISMISSABLE} AND",
    to: "IS_DISMISSABLE} AND e.evaluator_version_id IN (SELECT current_version_id FROM evaluators) AND",
  },
  {
    name: "retry-stays-on-old-version",
    symptom: "Dead end",
    file: "services/src/records/evaluations/retry-evaluations.ts",
    from: "GOES_TO_CURRENT_VERSION = sql`(",
    to: "GOES_TO_CURRENT_VERSION = sql`(false AND ",
  },
  {
    name: "late-score-raises-nothing",
    symptom: "Wrong pass",
    file: "services/src/pipeline/policies/enforce-policies.ts",
    from: "const others = tested.filter((one) => !isCurrent(one))",
    to: "const others = tested.filter((one) => !isCurrent(one) && actions !== ACTIONS)",
  },
  {
    name: "pause-owes-nothing",
    symptom: "Wrong pass",
    file: "services/src/release/facts/read-evidence.ts",
    from: "FROM unreached)) AS never_sampled",
    to: "FROM unreached) AND false) AS never_sampled",
  },
  {
    name: "queued-signal-ignored",
    symptom: "Wrong pass",
    file: "services/src/release/facts/read-evidence.ts",
    from: "WHERE status = 'queued' AND",
    to: "WHERE status = 'queued' AND entry_path <> 'signal' AND",
  },
  {
    name: "no-top-up",
    symptom: "Dead end",
    file: "services/src/release/gate/judge-what-is-missing.ts",
    from: "if (count > 0) toppedUp",
    to: "if (false) toppedUp",
  },
  {
    name: "crash-unjudged",
    symptom: "Dead end",
    file: "core/src/executions/crash.ts",
    from: "if (output != null ||",
    to: "if (true ||",
  },
];
