import type { Contents } from "@crivo/core/attachments/detach";
import type { ProviderEntry } from "@crivo/core/governance/governance-file";
import { membersOf, type PanelDefinition } from "@crivo/core/panels/members";
import { voteSchema } from "@crivo/core/panels/vote";
import { answerOfPanel, askPanel } from "@crivo/judges/panel/ask-panel";
import type { JudgeVerdict, PromptMessage } from "@crivo/judges/types";
import { attemptRecordSchema, totalCostOf } from "@crivo/services/records/evaluations/attempt-record";
import { toVoteViews } from "@crivo/services/records/evaluations/vote-view";
import { z } from "zod";
import { type AskJudge, connectJudge } from "./ask-judge.ts";

const earlierSchema = z.object({ votes: z.array(z.unknown()), attempts: z.array(attemptRecordSchema) });

type Answer = { evidence: object } & ({ verdict: JudgeVerdict } | { error: string });

/** `earlier` is the evidence of a judgment that ended in an error. Those who voted in it are not asked again. */
export type AskPanel = (
  messages: PromptMessage[],
  stop: AbortSignal,
  contents: Contents,
  earlier?: object,
) => Promise<Answer>;

/** `providers` are those of the members, in their order. */
export function connectPanel(definition: PanelDefinition, providers: ProviderEntry[]): AskPanel {
  const judges = membersOf(definition).map((judge, member) => connectJudge(judge, providers[member] as ProviderEntry));
  return async (messages, stop, contents, earlier) => {
    const { votes: shown = [], attempts = [] } = earlierSchema.safeParse(earlier).data ?? {};
    const heard = await askPanel(
      definition,
      async (_, member) => {
        const answer = await (judges[member] as AskJudge)(messages, stop, contents);
        attempts.push(...answer.evidence.attempts.map((attempt) => ({ ...attempt, member })));
        const last = answer.evidence.attempts.at(-1);
        if ("verdict" in answer) return { verdict: answer.verdict, answeringModel: last?.answering_model };
        return { problem: last?.error ?? { code: "stopped", message: answer.error } };
      },
      shown.flatMap((vote) => voteSchema.safeParse(vote).data ?? []),
    );
    const votes = toVoteViews(definition, heard.votes, attempts);
    const { split } = heard.end;
    const evidence = { rendered_prompt: messages, votes, split, cost_usd: totalCostOf(attempts), attempts };
    const answer = answerOfPanel(definition, heard, attempts);
    return "verdict" in answer ? { ...answer, evidence } : { error: answer.problem.message, evidence };
  };
}
