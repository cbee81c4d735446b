import { evaluatorDefinitionSchema } from "@crivo/core/evaluators/definition";
import { measureSchema } from "@crivo/core/evaluators/measure";
import { evaluatorStateSchema } from "@crivo/core/gate/facts";
import { riskSchema } from "@crivo/core/governance/governance-file";
import { samplingSettingsSchema } from "@crivo/core/sampling/settings";
import { nameSchema } from "@crivo/core/values/text";
import { z } from "zod";
import type { Prisma } from "#generated/client";
import { notFound } from "#platform/errors";
import { signatureSchema } from "#platform/use-cases/actor";
import { flagSchema, pageFields, pageOf, rangeOf, toPage } from "#platform/use-cases/page";
import { defineUseCase } from "#platform/use-cases/use-case";
import { readStatuses, type Statuses, statusView } from "#quality/calibration/read-status";
import { definitionOf, measuresOfVersion, samplingOf, stateOf } from "#records/evaluators/stored-evaluator";

const versionView = z.object({
  number: z.int(),
  digest: z.string(),
  status: z.enum(["current", "draft", "earlier", "discarded"]),
  definition: evaluatorDefinitionSchema,
  /** A judge's own, or one for each rule. */
  measures: z.array(measureSchema),
  calibration: statusView,
  created_by: signatureSchema,
  created_at: z.iso.datetime(),
  /** Each time that it was made current, newest first. */
  approvals: z.array(z.object({ by: signatureSchema, at: z.iso.datetime(), self_approved: z.boolean() })),
});

const evaluatorView = z.object({
  name: z.string(),
  owner: z.string().nullable(),
  risk: riskSchema.nullable(),
  state: evaluatorStateSchema,
  current_version: versionView.nullable(),
  /** The newest version that is not discarded, if it has never been approved. */
  draft_version: versionView.nullable(),
  sampling: samplingSettingsSchema.nullable(),
  sampling_revision: z.int().nullable(),
  created_at: z.iso.datetime(),
});

const withApprovals = { include: { approvals: { orderBy: { id: "desc" } } } } as const;
const forView = {
  current_version: withApprovals,
  sampling_revision: true,
  versions: { ...withApprovals, orderBy: { number: "desc" } },
} as const satisfies Prisma.EvaluatorInclude;

function toVersionView(
  version: Prisma.EvaluatorVersionGetPayload<typeof withApprovals>,
  currentId: string | null,
  statuses: Statuses,
): z.output<typeof versionView> {
  const unapproved = version.discarded_at ? "discarded" : "draft";
  return {
    number: version.number,
    digest: version.digest,
    status: version.id === currentId ? "current" : version.approvals.length > 0 ? "earlier" : unapproved,
    definition: definitionOf(version),
    measures: measuresOfVersion(version),
    calibration: statuses.get(version.id) ?? null,
    created_by: signatureSchema.parse(version.created_by),
    created_at: version.created_at.toISOString(),
    approvals: version.approvals.map(({ approved_by, created_at, self_approved }) => ({
      by: signatureSchema.parse(approved_by),
      at: created_at.toISOString(),
      self_approved,
    })),
  };
}

function toEvaluatorView(
  evaluator: Prisma.EvaluatorGetPayload<{ include: typeof forView }>,
  statuses: Statuses,
): z.output<typeof evaluatorView> {
  const { current_version: current, current_version_id: currentId } = evaluator;
  const newest = evaluator.versions.find(({ discarded_at }) => !discarded_at);
  return {
    name: evaluator.name,
    owner: evaluator.owner,
    risk: riskSchema.nullable().parse(evaluator.risk),
    state: stateOf(evaluator),
    current_version: current && toVersionView(current, currentId, statuses),
    draft_version: newest?.approvals.length === 0 ? toVersionView(newest, currentId, statuses) : null,
    sampling: samplingOf(evaluator.sampling_revision),
    sampling_revision: evaluator.sampling_revision?.number ?? null,
    created_at: evaluator.created_at.toISOString(),
  };
}

export const listEvaluators = defineUseCase({
  summary: "List evaluators",
  permission: "read",
  input: z.strictObject({ ...pageFields, include_retired: flagSchema.default(false) }),
  output: pageOf(evaluatorView),
  async run({ db, orgId }, input) {
    const where = { org_id: orgId, ...(!input.include_retired && { retired_at: null }) };
    const include = { ...forView, versions: { ...forView.versions, where: { discarded_at: null }, take: 1 } };
    const evaluators = await db.evaluator.findMany({ where, include, orderBy: { id: "desc" }, ...rangeOf(input) });
    const shown = evaluators.flatMap(({ current_version, versions }) => [current_version ?? [], versions].flat());
    const statuses = await readStatuses(db, shown);
    const rows = evaluators.map((evaluator) => toEvaluatorView(evaluator, statuses));
    return toPage(input, rows, await db.evaluator.count({ where }));
  },
});

export const getEvaluator = defineUseCase({
  summary: "Get an evaluator with all its versions and sampling revisions",
  permission: "read",
  input: z.strictObject({ name: nameSchema }),
  output: evaluatorView.extend({
    versions: z.array(versionView),
    sampling_revisions: z.array(
      z.object({
        number: z.int(),
        settings: samplingSettingsSchema.nullable(),
        created_by: signatureSchema,
        created_at: z.iso.datetime(),
      }),
    ),
  }),
  async run({ db, orgId }, { name }) {
    const evaluator = await db.evaluator.findUnique({
      where: { org_id_name: { org_id: orgId, name } },
      include: { ...forView, sampling_revisions: { orderBy: { number: "desc" } } },
    });
    if (!evaluator) throw notFound("evaluator", name);
    const statuses = await readStatuses(db, evaluator.versions);
    return {
      ...toEvaluatorView(evaluator, statuses),
      versions: evaluator.versions.map((version) => toVersionView(version, evaluator.current_version_id, statuses)),
      sampling_revisions: evaluator.sampling_revisions.map((revision) => ({
        number: revision.number,
        settings: samplingOf(revision),
        created_by: signatureSchema.parse(revision.created_by),
        created_at: revision.created_at.toISOString(),
      })),
    };
  },
});
