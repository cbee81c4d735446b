import { DEFAULT_ENVIRONMENTS, type GateSettings, gateSettingsSchema } from "@crivo/core/gate/environment";
import type { EnvironmentEntry } from "@crivo/core/governance/governance-file";
import { canonicalJson } from "@crivo/core/values/json";
import { phrase } from "@crivo/core/wording/phrase";
import { defineNamedEdit, describeRetirement, describeSave, type Edit } from "#governance/changes/edit-governance";
import { mustWait, type Proposal } from "#governance/changes/review-proposal";
import { invalidField, notFound, serviceError } from "#platform/errors";
import { type Environment, loadEnvironments, toEnvironmentEntry } from "#records/environments/read-environments";
import { requestPolicyApplication } from "#records/evaluators/stored-policies";

export async function saveEnvironments(edit: Edit, entries: EnvironmentEntry[]): Promise<void> {
  const { ctx, tx } = edit;
  const stored = await loadEnvironments(tx, ctx.orgId);
  const oldOrder = stored.map(({ name }) => name);
  const order = arrange(oldOrder, entries);
  const proposal = propose(stored, entries, order);
  if (!proposal || (await mustWait(edit, proposal))) return;
  let countsOtherScores = false;

  for (const { name, after: follows, ...settings } of entries) {
    const placeIn = (names: string[]): object => (follows ? { after: names[names.indexOf(name) - 1] ?? null } : {});
    const old = stored.find((environment) => environment.name === name)?.settings;
    const before = old && { ...old, ...placeIn(oldOrder) };
    const after = { ...settings, ...placeIn(order) };
    const change = describeSave("environment", name, before, after);
    if (!change) continue;

    const key = { org_id: ctx.orgId, name };
    await tx.environment.upsert({
      where: { org_id_name: key },
      create: { ...key, settings, position: 0 },
      update: { settings, retired_at: null },
    });
    await edit.record(change, { before, after });
    countsOtherScores ||= !old || reachOf(old) !== reachOf(settings);
  }

  if (order.join("\n") !== oldOrder.join("\n")) {
    for (const [position, name] of order.entries()) {
      await tx.environment.updateMany({ where: { org_id: ctx.orgId, name }, data: { position } });
    }
  }
  // Scores that have just become evidence may never have been tested against today's policies.
  if (countsOtherScores) {
    const evaluators = await tx.evaluator.findMany({ where: { org_id: ctx.orgId, retired_at: null } });
    const ids = evaluators.map(({ id }) => id);
    await requestPolicyApplication(tx, ids);
  }
}

/** One proposal for all the entries, since half of a new order would be an order that nobody asked for. */
function propose(stored: Environment[], entries: EnvironmentEntry[], order: string[]): Proposal | undefined {
  const all = stored.map(toEnvironmentEntry);
  const changed = entries
    .map(({ after: _, ...entry }) => entry)
    .filter((entry) => !all.some((old) => canonicalJson(old) === canonicalJson(entry)));
  const oldOrder = all.map(({ name }) => name);
  const isReordered = canonicalJson(order) !== canonicalJson(oldOrder);
  if (changed.length === 0 && !isReordered) return undefined;

  const names = changed.map(({ name }) => name);
  const isNew = names.length > 0 && !names.some((name) => oldOrder.includes(name));
  return {
    kind: "environment",
    name: (names.length > 0 ? names : order).join(", "),
    change: isNew ? "created" : "updated",
    summary: phrase("change.environments", { names, is_new: isNew, reordered: isReordered }),
    before: {
      ...(isReordered && { order: oldOrder }),
      environments: names.flatMap((name) => all.filter((old) => old.name === name)),
    },
    after: { ...(isReordered && { order }), environments: changed },
  };
}

function reachOf({ max_evidence_days, evidence_from }: GateSettings): string {
  return JSON.stringify([max_evidence_days, evidence_from]);
}

/** Puts each entry right after the one that it names, taking along those that name it in turn. */
function arrange(oldOrder: string[], entries: EnvironmentEntry[]): string[] {
  const names = [...new Set([...oldOrder, ...entries.map(({ name }) => name)])];
  const follower = new Map<string, string>();
  entries.forEach(({ name, after }, index) => {
    if (after === undefined) return;
    const field = `environments[${index}].after`;
    if (!names.includes(after)) throw invalidField(field, "issue.no_environment", { name: after });
    if (follower.has(after)) throw invalidField(field, "issue.followed", { follower: follower.get(after), after });
    follower.set(after, name);
  });

  const chainFrom = (name: string | undefined): string[] =>
    name === undefined ? [] : [name, ...chainFrom(follower.get(name))];
  const order = names.filter((name) => ![...follower.values()].includes(name)).flatMap(chainFrom);
  const circular = entries.findIndex(({ name }) => !order.includes(name));
  if (circular >= 0) throw invalidField(`environments[${circular}].after`, "issue.circle");
  return order;
}

export async function retireEnvironment(edit: Edit, name: string): Promise<void> {
  const environments = await loadEnvironments(edit.tx, edit.ctx.orgId);
  const environment = environments.find((candidate) => candidate.name === name);
  if (!environment) throw notFound("environment", name);
  if (environments.length <= 2) throw serviceError("too_few_environments");
  const change = describeRetirement("environment", name);
  const proposal = { ...change, summary: phrase("change.retire_environment", { name }) };
  if (await mustWait(edit, { ...proposal, before: toEnvironmentEntry(environment), after: null })) return;
  await edit.tx.environment.update({ where: { id: environment.id }, data: { retired_at: edit.ctx.now() } });
  await edit.record(change, { before: environment.settings });
}

/** A file that names only production must not remove the steps before it, so the default three are reset instead. */
export async function pruneEnvironments(edit: Edit, names: string[]): Promise<void> {
  const defaults = names.filter((name) => DEFAULT_ENVIRONMENTS.includes(name));
  const reset = defaults.map((name) => ({ name, ...gateSettingsSchema.parse({}) }));
  await saveEnvironments(edit, reset);
  for (const name of names.filter((name) => !defaults.includes(name))) await retireEnvironment(edit, name);
}

export const retireEnvironmentByName = defineNamedEdit("Retire an environment", "configure", retireEnvironment);
