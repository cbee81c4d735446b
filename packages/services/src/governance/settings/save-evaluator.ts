import type { EvaluatorDefinition } from "@crivo/core/evaluators/definition";
import { can } from "@crivo/core/evaluators/kinds";
import { type Unit, unitOf } from "@crivo/core/evaluators/unit";
import type { EvaluatorEntry } from "@crivo/core/governance/governance-file";
import { modelsOf } from "@crivo/core/panels/members";
import type { SamplingSettings } from "@crivo/core/sampling/settings";
import { digestOf } from "@crivo/core/values/digest";
import { canonicalJson } from "@crivo/core/values/json";
import { phrase } from "@crivo/core/wording/phrase";
import type { EvaluatorVersion, Prisma } from "#generated/client";
import { describeSave, differingKeys, type Edit } from "#governance/changes/edit-governance";
import { mustWait } from "#governance/changes/review-proposal";
import { isGating } from "#governance/changes/subjects";
import { toJsonColumn } from "#platform/database/connect";
import { invalidField } from "#platform/errors";
import { signatureOf } from "#platform/use-cases/actor";
import { readLastNumber } from "#records/evaluators/load-version";
import { refuseChangeOfKind, refuseUnusable } from "#records/evaluators/refuse-unable";
import { type StoredEvaluator, samplingOf, withLiveVersions } from "#records/evaluators/stored-evaluator";
import { inheritMarks } from "#records/workbench/tuning-marks";
import { makeVersionCurrent, updateEvaluator } from "./change-evaluator.ts";
import { bringBack } from "./discard-draft.ts";

export async function saveEvaluator(edit: Edit, entry: EvaluatorEntry, approve: boolean): Promise<void> {
  const { name, owner, risk, sampling, ...definition } = entry;
  const evaluator = await saveAsset(edit, name, unitOf(definition), { owner: owner ?? null, risk: risk ?? null });
  const version = await saveVersion(edit, evaluator, definition);
  await saveSampling(edit, evaluator, sampling ?? null);

  if (approve) {
    await makeVersionCurrent(edit, evaluator, version);
  } else if (version.id !== evaluator.current_version_id) {
    const summary = phrase("change.draft_waits", { number: version.number, name });
    edit.defer({ kind: "evaluator", name, change: "approved", summary });
  }
}

async function saveAsset(
  edit: Edit,
  name: string,
  unit: Unit,
  after: { owner: string | null; risk: string | null },
): Promise<StoredEvaluator> {
  const key = { org_id: edit.ctx.orgId, name };
  const stored = await edit.tx.evaluator.findUnique({ where: { org_id_name: key }, include: withLiveVersions });
  const before = stored && !stored.retired_at ? { owner: stored.owner, risk: stored.risk } : undefined;
  const change = describeSave("evaluator", name, before, after);
  if (change) await edit.record(change, { before, after });

  if (!stored) return edit.tx.evaluator.create({ data: { ...key, ...after, unit }, include: withLiveVersions });
  return change ? updateEvaluator(edit, stored.id, { ...after, retired_at: null }) : stored;
}

/** A definition that the evaluator has had before is that version again, with the evidence it gathered. */
export async function saveVersion(
  edit: Edit,
  evaluator: StoredEvaluator,
  definition: EvaluatorDefinition,
): Promise<EvaluatorVersion> {
  const { ctx, tx } = edit;
  refuseChangeOfKind(evaluator, definition);
  refuseUnusable(definition);
  const provider_id = can(definition, "callModel") ? await findProviderId(edit, definition.provider) : null;
  for (const { provider, field } of modelsOf(definition).slice(1)) await findProviderId(edit, provider, field);
  if (can(definition, "haveMemory") && definition.memory) await refuseUnknownMemory(edit, definition.memory);

  const digest = digestOf(definition);
  const known = await tx.evaluatorVersion.findUnique({
    where: { evaluator_id_digest: { evaluator_id: evaluator.id, digest } },
  });
  if (known) return known.discarded_at ? bringBack(edit, evaluator, known) : known;

  const { name } = evaluator;
  const number = (await readLastNumber(tx, evaluator.id)) + 1;
  await edit.record(
    { kind: "evaluator", name, change: "drafted", summary: phrase("change.drafted", { number, name }) },
    { after: { version: number, digest } },
  );
  await inheritMarks(tx, evaluator, number, definition);
  return tx.evaluatorVersion.create({
    data: {
      evaluator_id: evaluator.id,
      number,
      digest,
      definition: definition as Prisma.InputJsonObject,
      provider_id,
      created_by: signatureOf(ctx.actor),
    },
  });
}

async function refuseUnknownMemory({ ctx, tx }: Edit, digest: string): Promise<void> {
  if (await tx.memory.count({ where: { org_id: ctx.orgId, digest } })) return;
  throw invalidField("memory", "issue.no_memory");
}

async function findProviderId({ ctx, tx }: Edit, wanted: string, field: string = "provider"): Promise<string> {
  const providers = await tx.provider.findMany({ where: { org_id: ctx.orgId, retired_at: null } });
  const provider = providers.find(({ name }) => name === wanted);
  if (provider) return provider.id;
  throw invalidField(field, "issue.provider_unknown", { name: wanted, known: providers.map(({ name }) => name) });
}

export async function saveSampling(
  edit: Edit,
  evaluator: StoredEvaluator,
  after: SamplingSettings | null,
): Promise<void> {
  const before = samplingOf(evaluator.sampling_revision);
  if (canonicalJson(before) === canonicalJson(after)) return;

  const { name } = evaluator;
  const change = { kind: "sampling", name, change: before ? "updated" : "created" } as const;
  const proposal = { ...change, summary: phrase("change.sample", { keeps: after !== null, name }) };
  if ((await isGating(edit.tx, evaluator)) && (await mustWait(edit, { ...proposal, before, after }))) return;

  const number = (evaluator.sampling_revision?.number ?? 0) + 1;
  const revision = await edit.tx.samplingRevision.create({
    data: {
      evaluator_id: evaluator.id,
      number,
      settings: toJsonColumn(after),
      created_by: signatureOf(edit.ctx.actor),
    },
  });
  await updateEvaluator(edit, evaluator.id, { sampling_revision_id: revision.id });

  const keys = before && after && differingKeys(before, after);
  const summary = phrase("change.sampled", { name, revision: number, removed: !after, keys });
  await edit.record({ ...change, summary }, { before, after });
}
