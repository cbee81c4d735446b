import { policyRuleSchema } from "@crivo/core/policies/policy";
import { samplingSettingsSchema } from "@crivo/core/sampling/settings";
import { mappingsSchema } from "@crivo/core/traces/mapping";
import type { ChangeRequest } from "#governance/changes/change-request";
import { confirmMembers } from "#governance/changes/confirm-member";
import type { Edit } from "#governance/changes/edit-governance";
import {
  clearanceStateSchema,
  dismissalStateSchema,
  environmentsStateSchema,
  overrideStateSchema,
  resolutionStateSchema,
  withdrawnStateSchema,
} from "#governance/changes/subjects";
import { approveVersion, retireEvaluator, setPaused } from "#governance/settings/change-evaluator";
import { saveMappings } from "#governance/settings/mappings";
import { privacySettingsSchema, savePrivacy } from "#governance/settings/privacy-settings";
import { retireEnvironment, saveEnvironments } from "#governance/settings/save-environments";
import { saveSampling } from "#governance/settings/save-evaluator";
import { saveOrganization } from "#governance/settings/save-organization";
import { retirePolicy, savePolicy } from "#governance/settings/save-policy";
import { repointProvider } from "#governance/settings/save-provider";
import { makeDismissal } from "#pipeline/evaluations/settle-unjudged";
import { startReread } from "#pipeline/traces/request-reread";
import { rereadFilterSchema } from "#pipeline/traces/reread-filter";
import { signatureOf } from "#platform/use-cases/actor";
import { makeResolution } from "#quality/alerts/answer-alert";
import { settleWithdrawn } from "#quality/alerts/resolve-withdrawn";
import { confirmLabels } from "#quality/labels/settle-labels";
import { loadEnvironments, toEnvironmentEntry } from "#records/environments/read-environments";
import { loadEvaluator } from "#records/evaluators/stored-evaluator";
import { overrideGate } from "#release/gate/override-gate";
import { makeClearance } from "#release/harms/clear-harm";

/** Makes an approved change by the code that would have made it at once, so that every check runs again. */
export async function carryOut(approval: Edit, request: ChangeRequest, heldKey?: string): Promise<void> {
  const { kind, name, change, after } = request;
  const { ctx, tx } = approval;
  // Revisions and moves carry the name of whoever asked; the audit entry carries the approver's.
  const edit = { ...approval, ctx: { ...ctx, actor: { ...ctx.actor, ...request.requested_by } } };
  switch (kind) {
    case "policy":
      return after ? savePolicy(edit, { name, ...policyRuleSchema.parse(after) }) : retirePolicy(edit, name);
    case "sampling":
      return saveSampling(
        edit,
        await loadEvaluator(tx, ctx.orgId, name),
        samplingSettingsSchema.nullable().parse(after),
      );
    case "evaluator":
      if (change === "approved") return approveVersion(approval, name, Number(after?.version));
      return change === "paused" ? setPaused(edit, name, true) : retireEvaluator(edit, name);
    case "environment":
      return after ? carryOutEnvironments(edit, after) : retireEnvironment(edit, name);
    case "organization":
      if (name === "four_eyes") return saveOrganization(edit, { four_eyes: false });
      if (name === "mappings") return saveMappings(edit, mappingsSchema.parse(after?.mappings));
      return savePrivacy(edit, privacySettingsSchema.partial().parse(after), "");
    case "experiment":
    case "rollout":
      // The gate reads the request itself.
      return;
    case "override":
      await overrideGate(edit, { agent: name, ...overrideStateSchema.parse(after) }, signatureOf(ctx.actor));
      return;
    case "clearance":
      return makeClearance(edit, clearanceStateSchema.parse(after), signatureOf(ctx.actor));
    case "resolution":
      if (after?.alerts) await settleWithdrawn(edit, withdrawnStateSchema.parse(after), signatureOf(ctx.actor));
      else await makeResolution(tx, edit.ctx, resolutionStateSchema.parse(after), signatureOf(ctx.actor));
      return;
    case "dismissal":
      return makeDismissal(edit, dismissalStateSchema.parse(after), signatureOf(ctx.actor));
    case "reread":
      await startReread(approval, rereadFilterSchema.parse(after));
      return;
    case "labels":
      return confirmLabels(approval, request);
    case "provider":
      return repointProvider(edit, name, after ?? {}, heldKey);
    case "member":
      return confirmMembers(tx, ctx, name);
    default:
      throw new Error(`a change of kind ${kind} never waits`);
  }
}

async function carryOutEnvironments(edit: Edit, after: object): Promise<void> {
  const { order, environments: changed } = environmentsStateSchema.parse(after);
  if (!order) return saveEnvironments(edit, changed);
  const stored = (await loadEnvironments(edit.tx, edit.ctx.orgId)).map(toEnvironmentEntry);
  const entries = order.flatMap((name, index) => {
    const entry = [...changed, ...stored].find((environment) => environment.name === name);
    return entry ? { ...entry, after: order[index - 1] } : [];
  });
  return saveEnvironments(edit, entries);
}
