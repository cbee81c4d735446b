import { scoresSchema } from "@crivo/core/evaluators/measure";
import { membersOf, type PanelDefinition } from "@crivo/core/panels/members";
import { isCast, type Vote } from "@crivo/core/panels/vote";
import { summedUpErrorSchema, withSummary } from "@crivo/core/wording/stored-errors";
import { wordsOf } from "@crivo/judges/panel/ask-panel";
import { z } from "zod";
import { type AttemptRecord, totalCostOf } from "./attempt-record.ts";

export const voteView = z.object({
  member: z.int().describe("Its place in the panel, counted from 0."),
  provider: z.string(),
  model: z.string(),
  status: z
    .enum(["voted", "error", "no_vote"])
    .describe("`no_vote`: a cascade did not need it, or it is still to come."),
  scores: scoresSchema.nullable(),
  confidence: z.number().nullable(),
  rationale: z.string().nullable(),
  error: summedUpErrorSchema.nullable(),
  answering_model: z.string().nullable(),
  attempts: z.int(),
  cost_usd: z.string().nullable().describe("Of all its attempts; null if that of any is unknown."),
});
export type VoteView = z.output<typeof voteView>;

/** One for every member, asked or not. */
export function toVoteViews(
  definition: PanelDefinition,
  votes: readonly Vote[],
  attempts: readonly AttemptRecord[],
): VoteView[] {
  return membersOf(definition).map(({ provider, model }, member) => {
    const vote = votes.find((one) => one.member === member);
    const cast = vote && isCast(vote) ? vote : undefined;
    const words = vote && wordsOf(definition, vote, attempts);
    const own = attempts.filter((attempt) => attempt.member === member);
    return {
      member,
      provider,
      model,
      status: cast ? "voted" : vote ? "error" : "no_vote",
      scores: cast?.scores ?? null,
      confidence: cast?.confidence ?? null,
      rationale: words?.rationale ?? null,
      error: words?.error ? withSummary(words.error) : null,
      answering_model: cast?.answering_model ?? null,
      attempts: own.length,
      cost_usd: totalCostOf(own),
    };
  });
}
