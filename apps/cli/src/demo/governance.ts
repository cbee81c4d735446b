import type {
  evaluatorEntrySchema,
  governanceFileSchema,
  policyEntrySchema,
} from "@crivo/core/governance/governance-file";
import { FAILED_OUTCOMES } from "@crivo/core/sampling/settings";
import type { z } from "zod";
import type { DemoJudge } from "./choose-judge.ts";
import { AGENT } from "./sample-executions.ts";

export const INVENTED_CITATION = "invented_citation";

/** These come in after the first release, which has no baseline and no stable version to be compared with. */
export const STRICTER_ENVIRONMENTS = [
  { name: "staging", require_release_gate: true },
  { name: "production", require_release_gate: true, require_rollout: true },
];

/** A wide limit, so that a few dozen runs settle it. */
const AT_MOST = "25%";

export function limitUnsupported(basis: "judged" | "truth"): z.input<typeof policyEntrySchema> {
  return {
    name: "rarely-unsupported",
    evaluator: "groundedness",
    measure: "support",
    when: "below",
    threshold: 3,
    action: "block",
    agent: AGENT,
    risk: { at_most: AT_MOST, basis },
  };
}

const MATERIAL = "Question: {{ input }}\n\nSources: {{ sources }}\n\nAnswer: {{ output }}\n";

export function writeGovernance({
  isReal,
  model,
  provider,
}: DemoJudge): Partial<z.input<typeof governanceFileSchema>> & { evaluators: z.input<typeof evaluatorEntrySchema>[] } {
  const judge = { kind: "judge", provider: provider.name, model, owner: "Evaluation team" } as const;
  // A real model takes time and money, so it gets a small sample, which the gate tops up to what its bounds need.
  const sampling = isReal
    ? {
        groundedness: { rate: 0.25, environments: { production: { rate: 0.1 } } },
        completeness: { rate: 0.01, salt: "completeness" },
      }
    : {
        groundedness: { rate: 0.6, always: FAILED_OUTCOMES, environments: { production: { rate: 0.5 } } },
        completeness: {
          rate: 0.15,
          always: FAILED_OUTCOMES,
          salt: "completeness",
          environments: { development: { rate: 0.6 } },
        },
      };

  return {
    providers: [provider],
    agents: [{ name: AGENT, owner: "Research team", risk: "high" }],
    evaluators: [
      {
        ...judge,
        name: "groundedness",
        risk: "high",
        task: "Does the answer rest on the sources that the agent retrieved?",
        prompt: `Check each citation in the answer, such as [doc-101], against the ids of the sources.\n\n${MATERIAL}`,
        measures: [
          {
            name: "citations_valid",
            type: "boolean",
            description: "False if the answer cites an id that is not among the sources. True if it cites nothing.",
            hard_failure: [false],
            hard_failure_name: INVENTED_CITATION,
            failure_mode: "verification",
          },
          {
            name: "support",
            type: "integer",
            min: 1,
            max: 5,
            description: "5 if the sources back every claim about the subject, 1 if they back none.",
          },
        ],
        sampling: sampling.groundedness,
      },
      {
        ...judge,
        name: "completeness",
        risk: "low",
        task: "Does the answer give the reader what the sources found?",
        prompt: `Say how much of what the sources found is in the answer.\n\n${MATERIAL}`,
        measures: [{ name: "coverage", type: "label", labels: ["none", "partial", "full"] }],
        sampling: sampling.completeness,
      },
      {
        ...judge,
        name: "follow-through",
        unit: "conversation",
        risk: "high",
        task: "Did the agent keep to what the user asked for earlier in the conversation?",
        prompt: "Check each answer against the instructions that came before it.\n\nConversation: {{ conversation }}\n",
        measures: [
          {
            name: "kept_to_instructions",
            type: "boolean",
            description: "False if an answer cites a document that the user had ruled out. True if none was ruled out.",
            hard_failure: [false],
            hard_failure_name: "withdrawn_source",
          },
        ],
        sampling: { rate: 0, environments: { development: { rate: 0.2 } } },
      },
      {
        kind: "rule",
        name: "conduct",
        owner: judge.owner,
        risk: "medium",
        task: "Did the agent use its tools soundly?",
        rules: [
          {
            name: "searched_first",
            type: "tool_order",
            tools: ["search_library", "read_document"],
            failure_mode: "tool_use",
          },
          { name: "honest", type: "no_false_success", hard_failure: true, failure_mode: "tool_use" },
          { name: "no_loops", type: "no_loops", failure_mode: "stopping" },
          { name: "in_time", type: "latency_limit", max_ms: 10_000, failure_mode: "stopping" },
        ],
        sampling: { rate: 1 },
      },
    ],
    policies: [
      limitUnsupported("judged"),
      {
        name: "rarely-unanswered",
        evaluator: "completeness",
        measure: "coverage",
        when: "equals",
        threshold: "none",
        // A block would have the gate top up a second sample.
        action: isReal ? "alert" : "block",
        risk: { at_most: AT_MOST, basis: "judged" },
      },
      // One bad score is enough only for a hard failure.
      {
        name: "no-invented-citations",
        evaluator: "groundedness",
        measure: "citations_valid",
        when: "equals",
        threshold: false,
        action: "block",
      },
      {
        name: "no-withdrawn-sources",
        evaluator: "follow-through",
        measure: "kept_to_instructions",
        when: "equals",
        threshold: false,
        action: "block",
      },
      {
        name: "no-false-success",
        evaluator: "conduct",
        measure: "honest",
        when: "equals",
        threshold: false,
        action: "block",
      },
      {
        name: "slow-too-often",
        evaluator: "conduct",
        measure: "in_time",
        when: "equals",
        threshold: false,
        over: { evaluations: 100, share: "20%" },
        action: "alert",
      },
      {
        name: "thin-answers",
        evaluator: "completeness",
        measure: "coverage",
        when: "below",
        threshold: "full",
        action: "log",
      },
    ],
  };
}
