import { z } from "zod";
import { type Phrase, worded, wordingField } from "../wording/phrase.ts";
import { riskReportSchema } from "./risk.ts";

export const verdictSchema = z.enum(["pass", "inconclusive", "fail", "error"]);
export type Verdict = z.output<typeof verdictSchema>;

export const gateReasonSchema = z.object({
  /** Clients must tolerate codes that they don't know. */
  code: z.string(),
  verdict: verdictSchema,
  message: z.string(),
  /** What would clear the reason. */
  remedy: z.string(),
  ...wordingField,
  /** The records behind the reason, where it has any. */
  alert_id: z.string().optional(),
  experiment_id: z.string().optional(),
  harm_id: z.string().optional(),
  rollout_id: z.string().optional(),
  policy: z.string().optional(),
  evaluator: z.string().optional(),
  evaluator_version: z.int().optional(),
});
export type GateReason = z.output<typeof gateReasonSchema>;

type ReasonCode =
  | "internal_error"
  | "unknown_version"
  | "blocking_alert"
  | "prior_harm"
  | "wrong_order"
  | "no_policy"
  | "release_gate"
  | "rollout"
  | "judge_not_calibrated"
  | "insufficient_evidence"
  | "risk_exceeded"
  | "risk_unproven"
  | "evaluation_pending"
  | "feedback_pending"
  | "unjudged"
  | "labels_waiting";
type Records = Omit<GateReason, "code" | "verdict" | "message" | "remedy" | "wording">;

export function gateReason(
  code: ReasonCode,
  verdict: Verdict,
  message: Phrase,
  remedy: Phrase,
  about?: Records,
): GateReason {
  return { code, verdict, ...worded({ message, remedy }), ...about };
}

/** Chosen runs that the verdict does not rest on, and that don't hold the gate. */
export const waiverSchema = z.object({
  code: z.enum(["tolerated", "dismissed", "not_due"]),
  evaluator: z.string(),
  measure: z.string(),
  executions: z.int(),
  message: z.string(),
  ...wordingField,
});
export type Waiver = z.output<typeof waiverSchema>;

export const gateAnswerSchema = z.object({
  /** Null only when the verdict is `error` and the decision could not be stored either. */
  decision_id: z.string().nullable(),
  allowed: z.boolean(),
  verdict: verdictSchema,
  reasons: z.array(gateReasonSchema),
  waivers: z
    .array(waiverSchema)
    .optional()
    .describe("What was tolerated, dismissed or not yet due, and so was not judged."),
  risks: z.array(riskReportSchema).optional().describe("What each covering policy's evidence establishes."),
  agent: z.string(),
  version: z.string(),
  to: z.string(),
  /** On a promotion: whether the version moved. False on a refusal, and when it already held the environment. */
  moved: z.boolean().optional(),
});
export type GateAnswer = z.output<typeof gateAnswerSchema>;
