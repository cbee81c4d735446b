import { z } from "zod";
import { scoresSchema } from "../evaluators/measure.ts";

const member = z.int();

const castVoteSchema = z.object({
  member,
  scores: scoresSchema,
  confidence: z.number().nullable(),
  answering_model: z.string().nullable(),
});
export type CastVote = z.output<typeof castVoteSchema>;

const failedVoteSchema = z.object({
  member,
  error: z.object({ code: z.string(), message: z.string(), retried_by_sweeps: z.boolean() }),
});
export type FailedVote = z.output<typeof failedVoteSchema>;

/** What came of asking a member, which is counted from 0. It holds none of a model's words, so it outlasts an erasure. */
export const voteSchema = z.union([castVoteSchema, failedVoteSchema]);
export type Vote = z.output<typeof voteSchema>;

export const isCast = (vote: Vote): vote is CastVote => "scores" in vote;
export const isFailed = (vote: Vote): vote is FailedVote => "error" in vote;
