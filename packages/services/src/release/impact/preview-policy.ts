import type { Measure } from "@crivo/core/evaluators/measure";
import { isVolunteered } from "@crivo/core/feedback/feedback";
import { forecastSchema } from "@crivo/core/forecast/forecast-policy";
import { type PolicyRule, policyRuleSchema } from "@crivo/core/policies/policy";
import { nameSchema } from "@crivo/core/values/text";
import { worded, wordingField } from "@crivo/core/wording/phrase";
import { z } from "zod";
import type { EvaluatorVersion } from "#generated/client";
import { invalidField, invalidFields } from "#platform/errors";
import { defineUseCase } from "#platform/use-cases/use-case";
import { evidenceSince, loadEnvironments } from "#records/environments/read-environments";
import { loadApprovedVersions } from "#records/evaluators/approved-versions";
import {
  definitionOf,
  findMisfitOn,
  isJudge,
  liveVersionsOf,
  measuresOfVersion,
  type StoredEvaluator,
  samplingOf,
  withLiveVersions,
} from "#records/evaluators/stored-evaluator";
import { lookAhead } from "./look-ahead.ts";
import { replayPolicy, replaySchema, type Trial } from "./replay-policy.ts";

export const previewPolicy = defineUseCase({
  summary: "Show what a policy would have fired on, and how often it would be wrong; nothing is stored",
  permission: "read",
  input: policyRuleSchema.extend({ name: nameSchema.optional().describe("Ignored, as is enabled.") }),
  output: z.object({
    evaluator_version: z.int(),
    /** The oldest that any environment takes as evidence. */
    since: z.iso.datetime(),
    ...replaySchema.shape,
    forecast: forecastSchema,
    warnings: z.array(z.string()).describe("Why a risk policy could never be decided, as saving it would say."),
    ...wordingField,
  }),
  async run(ctx, { name: _name, ...rule }) {
    const evaluator = await ctx.db.evaluator.findFirst({
      where: { org_id: ctx.orgId, name: rule.evaluator, retired_at: null },
      include: withLiveVersions,
    });
    if (!evaluator) throw invalidField("evaluator", "issue.no_evaluator", { name: rule.evaluator });
    const { version, measure } = findTestable(evaluator, rule);
    const environments = await loadEnvironments(ctx.db, ctx.orgId);
    const approved = await loadApprovedVersions(ctx.db, evaluator.id);
    const now = ctx.now();
    const since = new Date(Math.min(+now, ...environments.map(({ settings }) => +evidenceSince(settings, now))));
    const trial: Trial = {
      rule,
      sampling: samplingOf(evaluator.sampling_revision),
      isJudge: isJudge(version),
      isVolunteered: isVolunteered(definitionOf(version)),
      environments,
      subject: {
        evaluatorId: evaluator.id,
        evaluatorVersionId: version.id,
        earlierVersionIds: approved.map(({ id }) => id).filter((id) => id !== version.id),
        rule,
        measure,
        environments: rule.environments ?? null,
        since,
        cutoff: null,
      },
    };
    const [replay, { forecast, warnings }] = await Promise.all([replayPolicy(ctx, trial), lookAhead(ctx, trial)]);
    return {
      evaluator_version: version.number,
      since: since.toISOString(),
      ...replay,
      forecast,
      ...worded({ warnings }),
    };
  },
});

/** The current version if the rule fits it, or else the draft that it was written for. */
function findTestable(evaluator: StoredEvaluator, rule: PolicyRule): { version: EvaluatorVersion; measure: Measure } {
  const misfits = [];
  for (const version of liveVersionsOf(evaluator)) {
    const measures = measuresOfVersion(version);
    const [misfit, measure] = [findMisfitOn(version, rule), measures.find(({ name }) => name === rule.measure)];
    if (misfit) misfits.push(misfit);
    else if (measure) return { version, measure };
  }
  throw invalidFields(misfits.slice(-1));
}
