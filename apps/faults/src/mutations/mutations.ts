/** A fault that the gate once had or could have, as a change to today's source. `from` must occur once in `file`, under `packages/`. */
export type Mutation = {
  name: string;
  /** How the oracle must object. A test that fails in another way has not caught it. */
  symptom: "Wrong pass" | "Dead end";
  /** The histories that can catch it, by a part of their names. All, if left out. */
  among?: string;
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
  {
    name: "open-conversation-ignored",
    symptom: "Wrong pass",
    among: "conversations by",
    file: "services/src/release/facts/awaited-conversations.ts",
    from: "FROM open_conversations c WHERE",
    to: "FROM open_conversations c WHERE false AND",
  },
  {
    name: "other-versions-turn-ignored",
    symptom: "Wrong pass",
    among: "conversations by",
    file: "services/src/release/facts/awaited-conversations.ts",
    from: "WHERE conversation_key IS NOT NULL AND",
    to: "WHERE false AND",
  },
  {
    name: "unknown-step-is-none",
    symptom: "Wrong pass",
    among: "steps by",
    file: "core/src/executions/step.ts",
    from: "gaps.some(hidesCalls) ?",
    to: "false ?",
  },
  {
    name: "volunteered-is-evidence",
    symptom: "Wrong pass",
    among: "by volunteered",
    file: "core/src/gate/decide-gate.ts",
    from: "if (!policies.every(isOnVolunteered)) return [];",
    to: "if (policies.length > 0) return [];",
  },
];
