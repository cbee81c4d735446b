import { can } from "@crivo/core/evaluators/kinds";
import { readScorerResult, type ScorerResult, scorerResultSchema } from "@crivo/core/evaluators/scorer";
import { canonicalJson } from "@crivo/core/values/json";
import { toStorableText } from "@crivo/core/values/text";
import { z } from "zod";
import { commitJudgments } from "#pipeline/judging/commit-judgments";
import { type NextState, statusOf } from "#pipeline/judging/judge-once";
import { judgedRow } from "#pipeline/judging/waiting-evaluations";
import { queryRows, sql } from "#platform/database/sql";
import { invalidFields, notFound, serviceError } from "#platform/errors";
import { signatureOf } from "#platform/use-cases/actor";
import type { Context } from "#platform/use-cases/context";
import { defineUseCase } from "#platform/use-cases/use-case";
import { evaluationsMatching } from "#records/evaluations/filters";
import { FINISHED_COLUMNS } from "#records/evaluations/finished-evaluation";
import { definitionOf } from "#records/evaluators/stored-evaluator";
import { memoryEpochOf } from "#records/memories/open-index";
import { loadTextMasker } from "#records/privacy/masking-rules";

const FAILED = "scorer_failed";
/** As much as an evaluation keeps of any error. */
const KEPT_ERROR_CHARS = 2000;

const answeredRow = judgedRow.extend({ is_queued: z.boolean(), was_claimed: z.boolean() });

export const storeResult = defineUseCase({
  summary: "Give the scores, or the error, of a claimed evaluation. It is stored once",
  permission: "evaluations:score",
  input: scorerResultSchema.extend({ id: z.guid() }),
  output: z.object({ id: z.string(), status: z.enum(["scored", "abstained", "error"]) }),
  async run(ctx, { id, ...given }) {
    const { db, orgId } = ctx;
    const [evaluation] = await queryRows(db, answeredRow)`
      SELECT ${FINISHED_COLUMNS}, e.entry_path, e.transient_failures, e.invalid_replies,
             (SELECT name FROM evaluators WHERE id = e.evaluator_id) AS evaluator,
             x.external_id, x.unit, x.erased_at IS NOT NULL AS is_erased, ${memoryEpochOf(sql`e.org_id`)} AS memory_epoch,
             e.status = 'queued' AS is_queued, e.not_before IS NOT NULL AS was_claimed
      FROM evaluations e, LATERAL (SELECT external_id, unit, erased_at FROM executions WHERE id = e.execution_id) x
      WHERE e.id = ${id}::uuid AND ${await evaluationsMatching(ctx, {})}`;
    if (!evaluation) throw notFound("evaluation", id);
    const where = { id: evaluation.evaluator_version_id };
    const definition = definitionOf(await db.evaluatorVersion.findUniqueOrThrow({ where }));
    if (!can(definition, "awaitScorer"))
      throw serviceError("not_code", { name: evaluation.evaluator, kind: definition.kind });
    const read = readScorerResult(definition.measures, given);
    if (!read.ok) throw invalidFields(read.issues);
    const result = masked(read.value, await loadTextMasker(db, orgId));

    if (evaluation.is_queued) {
      // Only a claim checks the revision. A lease that ran out still counts: the first answer stands.
      if (!evaluation.was_claimed) throw serviceError("not_claimed");
      const judgment = { evaluation, definition, newPrompt: null, attempt: null, next: toNextState(result) };
      await commitJudgments(ctx, { org_id: orgId, id: null }, [{ ...judgment, answeredBy: signatureOf(ctx.actor) }]);
    }
    await refuseOtherResult(ctx, evaluation.id, result);
    return { id: evaluation.id, status: "error" in result ? ("error" as const) : statusOf(result.scores) };
  },
});

/** The user's code may quote more than it was given, such as its own records or a key. */
function masked(result: ScorerResult, mask: (text: string) => string): ScorerResult {
  if ("error" in result) return { error: toStorableText(mask(result.error).slice(0, KEPT_ERROR_CHARS)) };
  return { scores: result.scores, rationale: result.rationale && mask(result.rationale) };
}

function toNextState(result: ScorerResult): NextState {
  if ("error" in result)
    return { kind: "error", problem: { code: FAILED, message: result.error }, retriedBySweeps: false };
  return { kind: "judged", verdict: { ...result, confidence: null } };
}

/** Read after the commit, so that of two results that race, the one that lost is told. Erased words match any. */
async function refuseOtherResult({ db }: Context, id: string, result: ScorerResult): Promise<void> {
  const { status, scores, error_code, error_message } = await db.evaluation.findUniqueOrThrow({ where: { id } });
  const { rationale, erased_at } = await db.evaluationText.findUniqueOrThrow({ where: { evaluation_id: id } });
  const hasSameOutcome =
    "error" in result ? error_code === FAILED : canonicalJson(scores) === canonicalJson(result.scores);
  const hasSameWords =
    "error" in result ? error_message === result.error : JSON.parse(rationale ?? "null") === result.rationale;
  if (hasSameOutcome && (hasSameWords || erased_at)) return;
  throw serviceError("result_conflict", { status, code: error_code });
}
