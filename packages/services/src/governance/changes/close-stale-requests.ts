import { policyRuleSchema } from "@crivo/core/policies/policy";
import { canonicalJson } from "@crivo/core/values/json";
import type { Author } from "#platform/audit/record-audit";
import type { Transaction } from "#platform/database/connect";
import { hasRows } from "#platform/database/sql";
import { SYSTEM } from "#platform/use-cases/actor";
import { findHolder } from "#records/agents/find-agents";
import { readBlockingAlerts } from "#records/alerts/blocking-alerts";
import { readStandingHarms, STANDING } from "#records/alerts/stored-harm";
import { keepWithdrawn } from "#records/alerts/withdrawn-alerts";
import { loadEnvironments, toEnvironmentEntry } from "#records/environments/read-environments";
import { IS_DISMISSABLE } from "#records/evaluations/unjudged";
import { loadEvaluator, samplingOf } from "#records/evaluators/stored-evaluator";
import { UNCONFIRMED } from "#records/organizations/person-behind";
import { parseStoredRules } from "#records/privacy/masking-rules";
import { type ChangeRequest, closeRequest, mayBack, toChangeRequest } from "./change-request.ts";
import { hasMoreSay } from "./confirm-member.ts";
import {
  clearanceStateSchema,
  dismissalStateSchema,
  environmentsStateSchema,
  lifeStateOf,
  overrideStateSchema,
  providerStateOf,
  resolutionStateSchema,
  versionStateOf,
  withdrawnStateSchema,
} from "./subjects.ts";

/**
 * Ends the pending requests whose subject has changed, so that nobody approves a before that is no longer true, and
 * those of someone who may no longer ask for them.
 */
export async function closeStaleRequests(
  tx: Transaction,
  { orgId, now }: Omit<Author, "actor">,
  only: { kind?: ChangeRequest["kind"]; name?: string; id?: string } = {},
): Promise<void> {
  for (const row of await tx.changeRequest.findMany({ where: { ...only, org_id: orgId, status: "pending" } })) {
    const request = toChangeRequest(row);
    if (request.kind === "labels") {
      // Nobody can ask for them again, so they stay, and take two people.
      if (await hasLostBacker(tx, orgId, request))
        await tx.changeRequest.update({ where: { id: row.id }, data: { backers: [] } });
    } else if ((await hasLostBacker(tx, orgId, request)) || (await isStale(tx, orgId, request))) {
      await closeRequest(tx, { orgId, now, actor: SYSTEM }, request, { status: "stale" });
    }
  }
}

async function hasLostBacker(tx: Transaction, orgId: string, { kind, backers }: ChangeRequest): Promise<boolean> {
  for (const backer of backers) if (!(await mayBack(tx, orgId, backer, kind))) return true;
  return false;
}

async function isStale(tx: Transaction, orgId: string, request: ChangeRequest): Promise<boolean> {
  const { kind, name, change, before, after } = request;
  const differs = (current: unknown): boolean => canonicalJson(current ?? null) !== canonicalJson(before);
  switch (kind) {
    case "policy": {
      const policy = await tx.policy.findFirst({ where: { org_id: orgId, name, retired_at: null } });
      return differs(policy && policyRuleSchema.parse(policy.rule));
    }
    case "sampling":
    case "evaluator": {
      const evaluator = await loadEvaluator(tx, orgId, name);
      if (evaluator.retired_at) return true;
      if (kind === "sampling") return differs(samplingOf(evaluator.sampling_revision));
      if (change !== "approved") return differs(lifeStateOf(evaluator));
      const asked = { evaluator_id: evaluator.id, number: Number(after?.version) };
      if (await tx.evaluatorVersion.count({ where: { ...asked, discarded_at: { not: null } } })) return true;
      return differs(evaluator.current_version && versionStateOf(evaluator.current_version));
    }
    case "environment": {
      const all = (await loadEnvironments(tx, orgId)).map(toEnvironmentEntry);
      if (change === "retired") return differs(all.find((environment) => environment.name === name));
      const { order, environments } = environmentsStateSchema.parse(after);
      return differs({
        order: order && all.map(({ name }) => name),
        environments: environments.flatMap(({ name }) => all.filter((environment) => environment.name === name)),
      });
    }
    case "organization": {
      const row = await tx.organization.findUniqueOrThrow({ where: { id: orgId } });
      if (name === "mappings") return differs({ mappings: row.mappings });
      if (name === "masking") return differs({ masking: parseStoredRules(row.masking) });
      return differs(name === "four_eyes" ? { four_eyes: row.four_eyes } : { retention_days: row.retention_days });
    }
    case "reread":
      return false;
    case "experiment":
      return (await tx.experiment.findUniqueOrThrow({ where: { id: String(after?.id) } })).cancellation !== null;
    case "rollout":
      return (await tx.rollout.count({ where: { id: String(after?.id), status: "running" } })) === 0;
    case "override":
      return isOverrideStale(tx, orgId, request);
    case "clearance":
      return (await tx.harm.count({ where: { id: clearanceStateSchema.parse(after).id, ...STANDING } })) === 0;
    case "resolution": {
      if (after?.alerts) return (await keepWithdrawn(tx, orgId, withdrawnStateSchema.parse(after).alerts)).length === 0;
      const { id, breaches } = resolutionStateSchema.parse(after);
      const last_breach_at = String(before?.last_breach_at);
      return (await tx.alert.count({ where: { id, resolved_at: null, breaches, last_breach_at } })) === 0;
    }
    case "dismissal": {
      const isAnyLeft = await hasRows(tx)`
        SELECT 1 FROM evaluations e
        WHERE id = ANY(${dismissalStateSchema.parse(after).ids}::uuid[]) AND ${IS_DISMISSABLE} LIMIT 1`;
      return !isAnyLeft;
    }
    case "provider": {
      const provider = await tx.provider.findFirst({ where: { org_id: orgId, name, retired_at: null } });
      return differs(provider && providerStateOf(provider));
    }
    case "member": {
      const member = await tx.membership.findFirst({ where: { org_id: orgId, user: { email: name }, ...UNCONFIRMED } });
      return !member || hasMoreSay(member.role, String(after?.role));
    }
    default:
      return true;
  }
}

/** Scores come and go all the time. What counts is another holder, or a block or harm that the request does not show. */
async function isOverrideStale(tx: Transaction, orgId: string, request: ChangeRequest): Promise<boolean> {
  const asked = overrideStateSchema.parse(request.after);
  if (!(await loadEnvironments(tx, orgId)).some(({ name }) => name === asked.to)) return true;
  const version = await tx.agentVersion.findFirstOrThrow({
    where: { name: asked.version, agent: { org_id: orgId, name: request.name } },
  });
  const holder = await findHolder(tx, version.agent_id, asked.to);
  if ((holder?.version ?? null) !== request.before?.version) return true;
  if ((await readStandingHarms(tx, version.id)).some(({ id }) => !asked.despite.includes(id))) return true;
  return (await readBlockingAlerts(tx, version)).some(({ id }) => !asked.open_blocks.some((seen) => seen.id === id));
}
