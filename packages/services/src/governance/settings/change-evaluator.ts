import { populationOf } from "@crivo/core/evaluators/unit";
import { applyResultSchema } from "@crivo/core/governance/governance-file";
import { DAY_MS } from "@crivo/core/time/durations";
import { nameSchema } from "@crivo/core/values/text";
import { phrase } from "@crivo/core/wording/phrase";
import { z } from "zod";
import type { EvaluatorVersion, Prisma } from "#generated/client";
import { defineNamedEdit, describeRetirement, type Edit, editGovernance } from "#governance/changes/edit-governance";
import { mustWait, reviewProposal } from "#governance/changes/review-proposal";
import { isGating, lifeStateOf, versionStateOf } from "#governance/changes/subjects";
import { execute } from "#platform/database/sql";
import { serviceError } from "#platform/errors";
import { signatureOf, signatureSchema } from "#platform/use-cases/actor";
import { defineUseCase } from "#platform/use-cases/use-case";
import { refuseDiscarded, versionNumberSchema } from "#records/evaluators/load-version";
import {
  loadEvaluator,
  refuseRetired,
  type StoredEvaluator,
  stateOf,
  withLiveVersions,
} from "#records/evaluators/stored-evaluator";
import { requestPolicyApplication } from "#records/evaluators/stored-policies";

const LOOK_BACK_MS = DAY_MS;

/**
 * Every change of an evaluator's state goes through here. One that becomes active starts with what was received in
 * the last 24 hours, swept or not; one that stops being active loses its queued sweep batches.
 */
export async function updateEvaluator(
  { ctx, tx }: Edit,
  id: string,
  data: Prisma.EvaluatorUncheckedUpdateInput,
): Promise<StoredEvaluator> {
  const evaluator = await tx.evaluator.update({ where: { id }, data, include: withLiveVersions });
  const isActive = stateOf(evaluator) === "active";
  if (isActive === (evaluator.sampling_from !== null)) return evaluator;

  const sampling_from = isActive ? new Date(ctx.now().getTime() - LOOK_BACK_MS) : null;
  await tx.evaluator.update({ where: { id }, data: { sampling_from } });
  if (sampling_from) {
    await execute(tx)`
      INSERT INTO sampling_decisions (sweep_batch_id, evaluator_id, received_from)
      SELECT id, ${id}::uuid, ${sampling_from}::timestamptz FROM sweep_batches
      WHERE org_id = ${ctx.orgId}::uuid AND unit = ${populationOf(evaluator.unit)} AND last_received_at >= ${sampling_from}::timestamptz
      ON CONFLICT DO NOTHING`;
  } else {
    await tx.samplingDecision.deleteMany({ where: { evaluator_id: id, decided_at: null } });
  }
  return { ...evaluator, sampling_from };
}

export async function makeVersionCurrent(
  edit: Edit,
  evaluator: StoredEvaluator,
  version: EvaluatorVersion,
): Promise<void> {
  if (evaluator.current_version_id === version.id) return;
  const { name, current_version: replaced } = evaluator;
  const approved_by = signatureOf(edit.ctx.actor);
  const isDraft = (await edit.tx.evaluatorApproval.count({ where: { version_id: version.id } })) === 0;
  const change = { kind: "evaluator", name, change: "approved" } as const;
  const review = await reviewProposal(edit, {
    ...change,
    summary: phrase("change.make_current", { number: version.number, name, is_draft: isDraft }),
    before: replaced && versionStateOf(replaced),
    after: versionStateOf(version),
    // Returning to an earlier version is a new decision, so that version's author does not count as a second person.
    ...(isDraft && { author: { by: signatureSchema.parse(version.created_by), at: version.created_at } }),
  });
  if (review === "waits") return;
  const self_approved = review === "self_approved";

  await edit.tx.evaluatorApproval.create({ data: { version_id: version.id, approved_by, self_approved } });
  await updateEvaluator(edit, evaluator.id, { current_version_id: version.id });
  await requestPolicyApplication(edit.tx, [evaluator.id]);
  await edit.record(
    { ...change, summary: phrase("change.made_current", { number: version.number, name }) },
    {
      before: replaced && { version: replaced.number, digest: replaced.digest },
      after: { version: version.number, digest: version.digest, self_approved },
    },
  );
}

async function mustWaitToStop(edit: Edit, evaluator: StoredEvaluator, change: "paused" | "retired"): Promise<boolean> {
  const { name } = evaluator;
  const summary = phrase("change.idle_evaluator", { pause: change === "paused", name });
  const states = { before: lifeStateOf(evaluator), after: { state: change } };
  return (
    (await isGating(edit.tx, evaluator)) && mustWait(edit, { kind: "evaluator", name, change, summary, ...states })
  );
}

/** A request that could never be approved is refused when it is made. */
async function refuseWhileNeeded({ ctx, tx }: Edit, { id, name }: StoredEvaluator): Promise<void> {
  const leaving = await tx.changeRequest.findMany({ where: { org_id: ctx.orgId, status: "pending", kind: "policy" } });
  const policy = await tx.policy.findFirst({
    where: { evaluator_id: id, retired_at: null, name: { notIn: leaving.map((request) => request.name) } },
  });
  if (policy) throw serviceError("in_use.evaluator", { policy: policy.name, evaluator: name });
}

export async function retireEvaluator(edit: Edit, name: string): Promise<void> {
  const evaluator = await loadEvaluator(edit.tx, edit.ctx.orgId, name);
  if (evaluator.retired_at) return;
  await refuseWhileNeeded(edit, evaluator);
  if (await mustWaitToStop(edit, evaluator, "retired")) return;
  await updateEvaluator(edit, evaluator.id, { retired_at: edit.ctx.now() });
  await edit.record(describeRetirement("evaluator", name));
}

/** Its block policies still apply and get no evidence, so their gates shut. */
export async function setPaused(edit: Edit, name: string, paused: boolean): Promise<void> {
  const evaluator = await loadEvaluator(edit.tx, edit.ctx.orgId, name);
  refuseRetired(evaluator);
  if (paused === (evaluator.paused_at !== null)) return;
  if (paused && (await mustWaitToStop(edit, evaluator, "paused"))) return;
  await updateEvaluator(edit, evaluator.id, { paused_at: paused ? edit.ctx.now() : null });
  const summary = phrase("change.paused", { paused, name });
  await edit.record({ kind: "evaluator", name, change: paused ? "paused" : "resumed", summary });
}

export const pauseEvaluator = defineNamedEdit(
  "Pause an evaluator: sweeps leave it out, and the gates that rely on it shut",
  "configure",
  (edit, name) => setPaused(edit, name, true),
);

export const resumeEvaluator = defineNamedEdit(
  "Resume an evaluator, starting with what was received in the last 24 hours",
  "configure",
  (edit, name) => setPaused(edit, name, false),
);

export const retireEvaluatorByName = defineNamedEdit(
  "Retire an evaluator that no policy needs; its evaluations stay",
  "configure",
  retireEvaluator,
);

export async function approveVersion(edit: Edit, name: string, number: number): Promise<void> {
  const evaluator = await loadEvaluator(edit.tx, edit.ctx.orgId, name);
  refuseRetired(evaluator);
  const version = await edit.tx.evaluatorVersion.findFirst({ where: { evaluator_id: evaluator.id, number } });
  if (!version) throw serviceError("not_found.evaluator_version", { name, number });
  refuseDiscarded({ evaluator, version });
  await makeVersionCurrent(edit, evaluator, version);
}

export const approveEvaluatorVersion = defineUseCase({
  summary: "Make an evaluator's version current, be it a draft or an earlier one",
  permission: "configure",
  input: z.strictObject({ name: nameSchema, number: versionNumberSchema }),
  output: applyResultSchema,
  run: (ctx, { name, number }) => editGovernance(ctx, (edit) => approveVersion(edit, name, number)),
});
