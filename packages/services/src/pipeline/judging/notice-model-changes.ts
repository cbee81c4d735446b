import { v7 as uuid } from "uuid";
import { z } from "zod";
import type { Transaction } from "#platform/database/connect";
import { lockNamed } from "#platform/database/locks";
import { queryRow } from "#platform/database/sql";
import { announceAlert } from "#records/alerts/read-alerts";

/** `member` is set for a panel. */
type Answer = { evaluator_version_id: string; member: number | undefined; model: string };

/**
 * Alerts on a model that has never answered for its evaluator version before, so models that take turns behind a
 * router alert once. Each member of a panel has its own models and alert. Call it after any agent's lock is taken.
 */
export async function noticeModelChanges(tx: Transaction, orgId: string, answers: Answer[], now: Date): Promise<void> {
  if (answers.length === 0) return;
  const known = await tx.answeringModel.findMany({
    where: { evaluator_version_id: { in: [...new Set(answers.map((answer) => answer.evaluator_version_id))] } },
  });
  const unseen = answers.filter(
    ({ evaluator_version_id: id, member = 0, model }) =>
      !known.some((one) => one.evaluator_version_id === id && one.member === member && one.model === model),
  );
  const byVersion = Map.groupBy(unseen, (answer) => answer.evaluator_version_id);
  for (const id of [...byVersion.keys()].sort()) {
    await lockNamed(tx, `answering-models:${id}`);
    const distinct = new Map(byVersion.get(id)?.map((answer) => [`${answer.member} ${answer.model}`, answer]));
    for (const answer of distinct.values()) await noticeModel(tx, orgId, answer, now);
  }
}

async function noticeModel(tx: Transaction, orgId: string, answer: Answer, now: Date): Promise<void> {
  const { evaluator_version_id, member, model } = answer;
  const seat = { evaluator_version_id, member: member ?? 0 };
  const known = await tx.answeringModel.findMany({
    where: seat,
    orderBy: { first_seen_at: "desc" },
  });
  if (known.some((one) => one.model === model)) return;
  const version = await tx.evaluatorVersion.findUniqueOrThrow({
    where: { id: evaluator_version_id },
    select: { number: true, evaluator_id: true, current_of: { select: { id: true } } },
  });
  const [previous] = known;
  // A draft raises no alerts. Its second model stays unrecorded, to be noticed if it answers once the draft is current.
  if (previous && !version.current_of) return;
  // It may have answered for the draft already, and calibration counts the judgments from then on.
  const answered =
    member === undefined
      ? { answering_model: model }
      : { votes: { array_contains: [{ member, answering_model: model }] } };
  const first =
    previous &&
    (await tx.evaluation.aggregate({
      where: { evaluator_id: version.evaluator_id, evaluator_version_id, ...answered },
      _min: { finished_at: true },
    }));
  await tx.answeringModel.create({ data: { ...seat, model, first_seen_at: first?._min.finished_at ?? now } });
  if (!previous) return;

  const newId = uuid();
  const { id } = await queryRow(tx, z.object({ id: z.string() }))`
    INSERT INTO alerts (id, org_id, kind, evaluator_id, evaluator_version, member, models, action, policies, breaches, opened_at, last_breach_at)
    VALUES (${newId}::uuid, ${orgId}::uuid, 'model_change', ${version.evaluator_id}::uuid, ${version.number}, ${member ?? null}::int,
            ${[previous.model, model]}::text[], 'alert', '{}', 0, ${now}, ${now})
    ON CONFLICT (agent_id, agent_version_id, evaluator_id, evaluator_version, measure, action, rollout_id, member, crossed_version_ids) WHERE resolved_at IS NULL DO UPDATE
    SET models = alerts.models || ${model}::text, last_breach_at = excluded.last_breach_at
    RETURNING id`;
  if (id === newId) await announceAlert(tx, orgId, "alert.opened", id);
}
