import { hash } from "node:crypto";
import { createApiKey } from "@crivo/services/governance/access/api-keys";
import { inviteMember } from "@crivo/services/governance/access/invitations";
import { requestBackfill } from "@crivo/services/pipeline/backfills/request-backfill";
import { signatureOf } from "@crivo/services/platform/use-cases/actor";
import { createWebhook } from "@crivo/services/platform/webhooks/change-webhooks";
import { sendTestEvent } from "@crivo/services/platform/webhooks/deliveries";
import { saveCases } from "@crivo/services/quality/datasets/save-cases";
import { createDataset } from "@crivo/services/quality/datasets/save-dataset";
import { addLabels } from "@crivo/services/quality/labels/add-labels";
import { requestAlignment } from "@crivo/services/quality/memory/request-alignment";
import { createQueue, fillQueue } from "@crivo/services/quality/review/change-queues";
import { pinRuns } from "@crivo/services/quality/workbench/pin-runs";
import { recordHarm } from "@crivo/services/records/alerts/stored-harm";
import { registerExperiment } from "@crivo/services/release/experiments/register-experiment";
import { submitRuns } from "@crivo/services/release/experiments/submit-runs";
import { evaluator, policy, provider } from "@crivo/services/testing/fixtures";
import type { TestOrg } from "@crivo/services/testing/test-install";

type Seed = (org: TestOrg, name: string) => Promise<{ id: string | null }>;

/** Every organization sends the same file. */
const FILE = Buffer.alloc(60, 7);

const within = ({ orgId }: TestOrg) => ({ where: { org_id: orgId } });

/** One record of each kind of id that a route takes. The kind of `/api-keys/{id}` and of `api_key_id` is `api_key`. */
const RECORDS: Record<string, Seed> = {
  organization: async (org) => ({ id: org.orgId }),
  member: async (org) => (await org.member("viewer")).actor,
  invitation: (org, name) => inviteMember(org.admin, { email: `${name}@example.com`, role: "viewer" }),
  api_key: (org, name) => createApiKey(org.admin, { name, scopes: ["read"] }),
  sweep: async (org) => ({ id: await org.sweep() }),
  evaluation: async (org) => (await org.evaluations({ status: "error" }))[0] ?? { id: null },
  cursor: (org) => org.services.db.evaluation.findFirstOrThrow(within(org)),
  backfill: (org, name) => requestBackfill(org.admin, { evaluator: name, from: "2020-01-01" }),
  webhook: (org, name) => createWebhook(org.admin, { name, url: org.judge.url, events: ["alert.opened"] }),
  webhook_delivery: async (org) =>
    sendTestEvent(org.admin, { id: (await org.services.db.webhook.findFirstOrThrow(within(org))).id }),
  label: async (org, name) => {
    await addLabels(org.admin, { labels: [{ execution_id: name, evaluator: name, value: 1 }] });
    return org.services.db.label.findFirstOrThrow(within(org));
  },
  alignment: async (org, name) => {
    const runs = Array.from({ length: 10 }, (_, index) => ({
      id: `${name}-${index}`,
      agent: name,
      version: name,
      output: name,
    }));
    await org.send(runs);
    await addLabels(org.admin, { labels: runs.map(({ id }) => ({ execution_id: id, evaluator: name, value: 1 })) });
    return requestAlignment(org.admin, { name });
  },
  pinned_run: async (org, name) => {
    await pinRuns(org.admin, { name, execution_ids: [name] });
    return org.services.db.pinnedRun.findFirstOrThrow({ orderBy: { id: "desc" } });
  },
  // Written directly, since trying one takes more runs than these records have.
  variant: async (org, name) => {
    const { db } = org.services;
    const where = { evaluator: { org_id: org.orgId, name } };
    const { evaluator_id, definition } = await db.evaluatorVersion.findFirstOrThrow({ where });
    return db.variant.create({ data: { evaluator_id, name, digest: name, definition: definition as object } });
  },
  remove_label: (org) => org.services.db.label.findFirstOrThrow(within(org)),
  review_item: async (org, name) => {
    await createQueue(org.admin, { name, evaluator: name });
    await fillQueue(org.admin, { name });
    return org.services.db.reviewItem.findFirstOrThrow({ where: { queue: { org_id: org.orgId } } });
  },
  alert: (org) => org.services.db.alert.findFirstOrThrow(within(org)),
  change_request: (org) => org.services.db.changeRequest.findFirstOrThrow(within(org)),
  request: (org) => org.services.db.changeRequest.findFirstOrThrow(within(org)),
  experiment: async (org, name) => {
    const plan = { agent: name, baseline: `${name}-old`, candidate: name, dataset: name, evaluators: [name] };
    const experiment = await registerExperiment(org.admin, plan);
    await submitRuns(org.admin, { id: experiment.id, runs: [{ version: name, case_id: name }] });
    return experiment;
  },
  rollout: async (org, name) => {
    // Written directly, since the gate would refuse versions that have a block open. The candidate has none,
    // or the worker would stop it between two looks at this organization.
    const { db } = org.services;
    const version = await db.agentVersion.findFirstOrThrow({ where: { name, agent: { org_id: org.orgId } } });
    const candidate = await db.agentVersion.findFirstOrThrow({
      where: { name: `${name}-old`, agent_id: version.agent_id },
    });
    const environment = await db.environment.findFirstOrThrow({ where: { name, org_id: org.orgId } });
    return db.rollout.create({
      data: {
        org_id: org.orgId,
        agent_id: version.agent_id,
        environment_id: environment.id,
        stable_version_id: version.id,
        candidate_version_id: candidate.id,
        plan: { metrics: [{ evaluator: name, measure: "solved" }] },
        salt: name,
        status: "running",
        step: 1,
        steps: { create: { number: 1 } },
        start_decision_id: version.id,
        started_by: signatureOf(org.admin.actor),
      },
    });
  },
  harm: async (org, name) => {
    // Of a version of its own, which no rollout has as its candidate.
    const { db } = org.services;
    const agent = await db.agent.findFirstOrThrow(within(org));
    const version = await db.agentVersion.create({ data: { agent_id: agent.id, name: `${name}-removed` } });
    const environment = await db.environment.findFirstOrThrow({ where: { name, org_id: org.orgId } });
    const harm = { cause: "rollback", message: name, rollout_id: null } as const;
    return {
      id: await recordHarm(db, org.admin, { ...harm, agent_version_id: version.id, environment_id: environment.id }),
    };
  },
  despite: (org) => org.services.db.harm.findFirstOrThrow({ where: { environment: { org_id: org.orgId } } }),
  reread: (org) =>
    org.services.db.reread.create({
      data: {
        org_id: org.orgId,
        filter: {},
        until: new Date(),
        traces: 0,
        created_at: new Date(),
        finished_at: new Date(),
      },
    }),
  decision: async (org, name) => ({ id: (await org.gate(name, { agent: name, to: name })).decision_id }),
};

/** Values for fields that a bare name doesn't fit, by the field's name. They are sent even where optional. */
export function samplesFor(org: TestOrg): Record<string, unknown> {
  return {
    email: "theirs@example.com",
    password: "a long test password",
    url: org.judge.url,
    base_url: org.judge.url,
    measure: "solved",
    measures: evaluator().measures,
    threshold: 2,
    number: 1,
    against: 1,
    digest: hash("sha256", FILE),
    span_id: "0000000000000001",
  };
}

/** Fills an organization with records that all bear one name, so that any text in a request can name one of them. */
export async function seedRecords(org: TestOrg, name: string): Promise<Record<string, string | null>> {
  await org.apply({
    providers: [provider(org.judge.url, { name })],
    environments: [{ name: "development" }, { name }],
    evaluators: [evaluator({ name, provider: name })],
    policies: [policy({ name, evaluator: name })],
  });
  const run = { agent: name, version: name, environment: name };
  const artifacts = [{ base64: FILE.toString("base64") }];
  await org.judged([
    { ...run, id: name, conversation_id: name, output: `${name} score:1`, artifacts },
    { ...run, id: `${name}-unjudged`, output: "status:400", artifacts },
  ]);
  await createDataset(org.admin, { name, owner: name });
  await saveCases(org.admin, {
    name,
    cases: [{ id: name, user_goal: name, generated_by: name, required_tools: [name] }],
  });
  const ids: Record<string, string | null> = {};
  for (const [kind, seed] of Object.entries(RECORDS)) ids[kind] = (await seed(org, name)).id;
  return ids;
}
