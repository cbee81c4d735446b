import { can } from "@crivo/core/evaluators/kinds";
import type { Scores } from "@crivo/core/evaluators/measure";
import { type Feedback, isVolunteered } from "@crivo/core/feedback/feedback";
import { type Questions, readScores } from "@crivo/core/feedback/opinion";
import { pseudonymOf } from "@crivo/core/privacy/pseudonym";
import { type Issue, issueAt } from "@crivo/core/values/issues";
import { z } from "zod";
import type { Transaction } from "#platform/database/connect";
import { queryRows } from "#platform/database/sql";
import { invalidFields, serviceError } from "#platform/errors";
import { authorizeAgent, mayReachAgent } from "#platform/use-cases/actor";
import type { Context } from "#platform/use-cases/context";
import { definitionOf, liveVersionsOf, withLiveVersions } from "#records/evaluators/stored-evaluator";
import { loadConversationMasker, loadTextMasker } from "#records/privacy/masking-rules";

/** A row of `feedback` that has yet to be stored. */
export type Draft = {
  evaluator_id: string;
  evaluator_version_id: string;
  execution_id: string | null;
  conversation_id: string | null;
  conversation_key: string | null;
  agents: string[];
  scores: Scores;
  rationale: string | null;
};

type Recipient = Questions & Pick<Draft, "evaluator_id" | "evaluator_version_id">;

/** Gives the version that checks feedback for a name, which is the current one or else the draft, or why none does. */
export async function loadRecipients(
  db: Transaction,
  orgId: string,
  names: string[],
): Promise<(name: string) => Recipient | Issue> {
  const evaluators = await db.evaluator.findMany({
    where: { org_id: orgId, name: { in: [...new Set(names)] } },
    include: withLiveVersions,
  });
  const known = new Map(
    evaluators.flatMap((evaluator): [string, Recipient | Issue][] => {
      const [{ id, name, retired_at }, [version]] = [evaluator, liveVersionsOf(evaluator)];
      if (!version) return [];
      const definition = definitionOf(version);
      if (!can(definition, "takeFeedback"))
        return [[name, issueAt("evaluator", "issue.unable", { name, kind: definition.kind, use: "feedback" })]];
      if (retired_at) return [[name, issueAt("evaluator", "issue.feedback.retired", { name })]];
      const questions = { evaluator: name, measures: definition.measures, isOwed: !isVolunteered(definition) };
      return [[name, { ...questions, evaluator_id: id, evaluator_version_id: version.id }]];
    }),
  );
  return (name) => known.get(name) ?? issueAt("evaluator", "issue.no_evaluator", { name });
}

const runRow = z.object({
  external_id: z.string(),
  conversation_key: z.string().nullable(),
  agent_id: z.string(),
  agent: z.string(),
});
export type NamedRun = z.output<typeof runRow>;

type Target = Pick<Feedback, "execution_id" | "conversation_id">;

/** The stored executions that this feedback names, and the turns of the conversations that it names. */
export function loadNamedRuns(db: Transaction, orgId: string, targets: Target[]): Promise<NamedRun[]> {
  const ids = targets.flatMap(({ execution_id }) => execution_id ?? []);
  const keys = targets.flatMap(({ conversation_id }) => (conversation_id ? pseudonymOf(conversation_id) : []));
  return queryRows(db, runRow)`
    SELECT external_id, conversation_key, agent_id, (SELECT name FROM agents WHERE id = x.agent_id) AS agent FROM executions x
    WHERE org_id = ${orgId}::uuid AND (external_id = ANY(${ids}::text[]) OR conversation_key = ANY(${keys}::text[]))
      AND unit = 'execution' AND NOT superseded AND experiment_id IS NULL`;
}

/** Refuses the whole batch if any of it is wrong or out of the caller's reach. Gives it masked. */
export async function checkFeedback(
  tx: Transaction,
  { actor, orgId }: Context,
  batch: Feedback[],
  runs: NamedRun[],
): Promise<Draft[]> {
  const { feedbackToken: token } = actor;
  if (token && batch.some((one) => one.execution_id !== token.execution_id || one.evaluator !== token.evaluator))
    throw serviceError("forbidden.feedback_token", token);
  const recipientOf = await loadRecipients(
    tx,
    orgId,
    batch.map(({ evaluator }) => evaluator),
  );
  const [mask, maskConversation] = [await loadTextMasker(tx, orgId), await loadConversationMasker(tx, orgId)];
  const agentOf = new Map(runs.map(({ external_id, agent }) => [external_id, agent]));

  const issues: (Issue & { index: number })[] = [];
  const drafts = batch.flatMap(
    ({ execution_id = null, conversation_id = null, agent, rationale, ...given }, index): Draft[] => {
      const refuse = (...found: Issue[]): unknown =>
        issues.push(...found.map((issue) => ({ ...issue, index, field: `feedback[${index}].${issue.field}` })));
      if (agent) authorizeAgent(actor, agent);
      const owner = agentOf.get(execution_id ?? "");
      if (execution_id && owner && !mayReachAgent(actor, owner))
        throw serviceError("forbidden.execution", { agents: actor.agents ?? [], id: execution_id });
      if (execution_id && owner && agent && agent !== owner)
        refuse(issueAt("agent", "issue.feedback.other_agent", { id: execution_id, agent }));

      const recipient = recipientOf(given.evaluator);
      if ("field" in recipient) {
        refuse(recipient);
        return [];
      }
      const { scores, issues: wrong } = readScores(given.scores, recipient);
      refuse(...wrong);
      return [
        {
          evaluator_id: recipient.evaluator_id,
          evaluator_version_id: recipient.evaluator_version_id,
          execution_id,
          conversation_id: maskConversation(conversation_id),
          conversation_key: conversation_id && pseudonymOf(conversation_id),
          agents: agent ? [agent] : (actor.agents?.toSorted() ?? []),
          scores,
          rationale: rationale ? mask(rationale) : null,
        },
      ];
    },
  );
  if (issues.length > 0) throw invalidFields(issues);
  return drafts;
}
