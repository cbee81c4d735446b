import type { JudgeDefinition } from "@crivo/core/evaluators/definition";
import { decidePanel, type PanelEnd } from "@crivo/core/panels/decide-panel";
import { memberAt, nameOfMember, type PanelDefinition } from "@crivo/core/panels/members";
import { isCast, type Vote } from "@crivo/core/panels/vote";
import { withoutQuotes } from "@crivo/core/privacy/without-quotes";
import { toStorableText } from "@crivo/core/values/text";
import type { JudgeVerdict } from "../types.ts";
import { parseVerdict } from "../verdicts/parse-verdict.ts";
import { splitReasoning } from "../verdicts/split-reasoning.ts";

type Problem = { code: string; message: string };

export type MemberAnswer =
  | { verdict: JudgeVerdict; answeringModel?: string | null | undefined }
  | { problem: Problem; retriedBySweeps?: boolean };

/** What is kept of a call. A member's words are only there, where masking and erasure find them. */
export type KeptCall = {
  member?: number | undefined;
  outcome: string;
  raw_verdict: string | null;
  error: Problem | null;
  discarded: boolean;
};

export function toVote(member: number, answer: MemberAnswer): Vote {
  if ("verdict" in answer) {
    const { scores, confidence } = answer.verdict;
    return { member, scores, confidence, answering_model: answer.answeringModel ?? null };
  }
  const { problem, retriedBySweeps = false } = answer;
  const [code, message] = [toStorableText(problem.code), toStorableText(withoutQuotes(problem).slice(0, 2000))];
  return { member, error: { code, message, retried_by_sweeps: retriedBySweeps } };
}

/** Asks one member after another until the panel has ended. Those who voted `earlier` are not asked again. */
export async function askPanel(
  definition: PanelDefinition,
  ask: (judge: JudgeDefinition, member: number) => Promise<MemberAnswer>,
  earlier: readonly Vote[] = [],
): Promise<{ votes: Vote[]; end: PanelEnd }> {
  const votes: Vote[] = earlier.filter(isCast);
  while (true) {
    const step = decidePanel(definition, votes);
    if (step.kind !== "ask") return { votes, end: step };
    votes.push(toVote(step.member, await ask(memberAt(definition, step.member), step.member)));
  }
}

/** A vote's rationale, or the whole of its error, as far as its calls still hold them. */
export function wordsOf(
  { measures }: JudgeDefinition,
  vote: Vote,
  calls: readonly KeptCall[],
): { rationale: string | null; error: Problem | null } {
  const last = calls.findLast(({ member, discarded }) => member === vote.member && !discarded);
  if (!isCast(vote)) {
    const { code, message } = last?.error?.code === vote.error.code ? last.error : vote.error;
    return { rationale: null, error: { code, message } };
  }
  const parsed = parseVerdict(splitReasoning(last?.raw_verdict ?? "").answer, measures);
  return { rationale: parsed.kind === "verdict" ? parsed.verdict.rationale : null, error: null };
}

/** The panel's answer as one judge's. Each part of its rationale, and its error, names the member. */
export function answerOfPanel(
  definition: PanelDefinition,
  { votes, end }: { votes: readonly Vote[]; end: PanelEnd },
  calls: readonly KeptCall[],
): { verdict: JudgeVerdict } | { problem: Problem; retriedBySweeps: boolean } {
  const signed = ({ member }: Vote, text: string): string => `${nameOfMember(definition, member)}: ${text}`;
  if (end.kind === "failed") {
    const { code, message } = wordsOf(definition, end.vote, calls).error ?? end.vote.error;
    return { problem: { code, message: signed(end.vote, message) }, retriedBySweeps: end.vote.error.retried_by_sweeps };
  }
  const reasons = votes
    .toSorted((a, b) => a.member - b.member)
    .flatMap((vote) => {
      const { rationale } = wordsOf(definition, vote, calls);
      return rationale === null ? [] : signed(vote, rationale);
    });
  return { verdict: { scores: end.scores, confidence: end.confidence, rationale: reasons.join("\n\n") || null } };
}
