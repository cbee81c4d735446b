import { decidePanel } from "@crivo/core/panels/decide-panel";
import { memberAt, type PanelDefinition } from "@crivo/core/panels/members";
import { isFailed } from "@crivo/core/panels/vote";
import { answerOfPanel, toVote } from "@crivo/judges/panel/ask-panel";
import type { Services } from "#platform/use-cases/context";
import { attemptRecordSchema, toAttemptRecord } from "#records/evaluations/attempt-record";
import { answeringModelOf, type Judgment, judgeOnce } from "./judge-once.ts";
import type { Judge } from "./open-judge.ts";
import type { WaitingEvaluation } from "./waiting-evaluations.ts";

/**
 * One call, to the member whose turn it is. Between members the evaluation is queued again, at the next one's provider,
 * so each call is held to its own provider's limits and committed by itself.
 */
export async function judgePanelOnce(
  judge: Judge,
  definition: PanelDefinition,
  waiting: WaitingEvaluation,
  services: Services,
  signal: AbortSignal,
  isErased: () => Promise<boolean>,
): Promise<Judgment> {
  const providerIdOf = async (member: number): Promise<string> => {
    const { org_id, id, name: here } = judge.provider;
    const name = memberAt(definition, member).provider;
    if (name === here) return id;
    return (await services.db.provider.findUniqueOrThrow({ where: { org_id_name: { org_id, name } } })).id;
  };
  const before = waiting.voting?.votes ?? [];
  const due = decidePanel(definition, before);
  if (due.kind !== "ask") throw new Error(`evaluation ${waiting.id} is queued, and its panel has ended`);
  const { member } = due;

  const asked = memberAt(definition, member);
  const panel = { member, before, votes: before, split: null, providerId: await providerIdOf(member) };
  // One that was cancelled between members resumes without its failed votes, so the turn may be another provider's.
  if (panel.providerId !== judge.provider.id) {
    const next = { kind: "again", notBefore: services.now() } as const;
    return { evaluation: waiting, definition, newPrompt: null, attempt: null, next, panel };
  }
  const { next, ...made } = await judgeOnce(judge, asked, waiting, services, signal, isErased);
  if (next.kind === "again") return { ...made, definition, next, panel };

  const answer = next.kind === "judged" ? { ...next, answeringModel: answeringModelOf(made.attempt) } : next;
  const votes = [...before, toVote(member, answer)];
  const step = decidePanel(definition, votes);
  if (step.kind === "ask") {
    return {
      ...made,
      definition,
      // Each member has retries of its own.
      evaluation: { ...made.evaluation, transient_failures: 0, invalid_replies: 0 },
      next: { kind: "again", notBefore: services.now() },
      panel: { ...panel, votes, providerId: await providerIdOf(step.member) },
    };
  }

  const earlier = (waiting.voting?.attempts ?? []).map((record) => attemptRecordSchema.parse(JSON.parse(record)));
  const calls = made.attempt ? [...earlier, { ...toAttemptRecord(made.attempt.call, false), member }] : earlier;
  const whole = answerOfPanel(definition, { votes, end: step }, calls);
  const ended = { ...panel, votes, split: step.split };
  if ("verdict" in whole) return { ...made, definition, next: { kind: "judged", ...whole }, panel: ended };
  // A retry drops the failed votes, and so begins with the first of those members.
  const providerId = await providerIdOf(Math.min(...votes.filter(isFailed).map((vote) => vote.member)));
  return { ...made, definition, next: { kind: "error", ...whole }, panel: { ...ended, providerId } };
}
