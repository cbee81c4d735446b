import { can } from "@crivo/core/evaluators/kinds";
import { haveSameScorer } from "@crivo/core/evaluators/scorer";
import type { EvaluatorVersion } from "#generated/client";
import type { Transaction } from "#platform/database/connect";
import { serviceError } from "#platform/errors";
import { wholeNumber } from "#platform/use-cases/page";
import { hasFourEyes } from "#records/organizations/read-organization";
import { definitionOf, loadEvaluator, refuseRetired, type StoredEvaluator } from "./stored-evaluator.ts";

export const versionNumberSchema = wholeNumber(1, 1e9);
export const versionOrCurrentSchema = versionNumberSchema.optional().describe("Left out, the current version.");

export type VersionOfEvaluator = { evaluator: StoredEvaluator; version: EvaluatorVersion };

/** Without a number: the current version, or the newest where none is current. */
export async function loadVersion(
  db: Transaction,
  orgId: string,
  name: string,
  number?: number,
): Promise<VersionOfEvaluator> {
  const evaluator = await loadEvaluator(db, orgId, name);
  const version =
    number === undefined
      ? (evaluator.current_version ?? evaluator.versions[0])
      : await db.evaluatorVersion.findFirst({ where: { evaluator_id: evaluator.id, number } });
  if (!version) throw serviceError("not_found.evaluator_version", { name, number });
  return { evaluator, version };
}

/** The highest number that the evaluator has given a version, discarded or not. */
export async function readLastNumber(db: Transaction, evaluator_id: string): Promise<number> {
  return (await db.evaluatorVersion.aggregate({ where: { evaluator_id }, _max: { number: true } }))._max.number ?? 0;
}

/** Work queued for a paused or retired evaluator would only wait, and hold the gate while it did. */
export function refuseIdle(evaluator: StoredEvaluator): void {
  refuseRetired(evaluator);
  if (evaluator.paused_at) throw serviceError("evaluator_paused", { name: evaluator.name });
}

export function refuseDiscarded({ evaluator: { name }, version: { number, discarded_at } }: VersionOfEvaluator): void {
  if (discarded_at) throw serviceError("version_discarded", { number, name });
}

/** A replaced version's score accounts for a run, so one person could have it clear what the current one can't judge. */
export async function refuseReplaced(db: Transaction, { evaluator, version }: VersionOfEvaluator): Promise<void> {
  const { current_version: current, name } = evaluator;
  if (!current || version.id === current.id) return;
  if ((await db.evaluatorApproval.count({ where: { version_id: version.id } })) === 0) return;
  if (await hasFourEyes(db, evaluator.org_id)) throw serviceError("version_replaced", { number: version.number, name });
  // Its work would hold the gate, and the running scorer could not take it.
  const definition = definitionOf(version);
  if (can(definition, "awaitScorer") && !haveSameScorer(definition, definitionOf(current)))
    throw serviceError("version_replaced.code", { number: version.number, name });
}
