import { picture } from "@crivo/core/testing/pictures";
import { eraseExecutions } from "@crivo/services/evidence/erasure/erase-executions";
import { createApiKey } from "@crivo/services/governance/access/api-keys";
import { inviteMember } from "@crivo/services/governance/access/invitations";
import { updateMappings } from "@crivo/services/governance/settings/mappings";
import { updatePrivacy } from "@crivo/services/governance/settings/privacy-settings";
import { requestBackfill } from "@crivo/services/pipeline/backfills/request-backfill";
import { ingestSpans } from "@crivo/services/pipeline/traces/ingest-spans";
import { requestReread } from "@crivo/services/pipeline/traces/request-reread";
import { rotateSigningKey } from "@crivo/services/platform/signing/signing-keys";
import { createWebhook } from "@crivo/services/platform/webhooks/change-webhooks";
import { addLabels } from "@crivo/services/quality/labels/add-labels";
import { requestAlignment } from "@crivo/services/quality/memory/request-alignment";
import { mineCase } from "@crivo/services/quality/mining/mine-case";
import { createQueue, fillQueue } from "@crivo/services/quality/review/change-queues";
import { disputeEvaluation } from "@crivo/services/quality/review/disputes";
import { setManifest } from "@crivo/services/release/agents/set-manifest";
import { overrideVersion } from "@crivo/services/release/gate/override-gate";
import { rollBack } from "@crivo/services/release/gate/roll-back";
import { startRollout } from "@crivo/services/release/rollouts/start-rollout";
import { cases, EXACT, improving, register, runAll, saveDataset } from "@crivo/services/testing/experiments";
import { evaluator, policy, runs } from "@crivo/services/testing/fixtures";
import type { TestOrg } from "@crivo/services/testing/test-install";
import { agent, chat, exportOf, span, tool } from "@crivo/traces/testing/spans";
import { addSampleConversations } from "./sample-conversations.ts";

/** Asked of the gate for staging: two passes, a block, too little evidence, a failed judge, and no such version. */
export const SAMPLE_VERSIONS = ["v1", "v2", "blocked", "thin", "unjudged", "unknown"];

/**
 * A little of everything that Crivo stores, made by its own use cases. Gives an admin key, the decision that promoted
 * v1, and the paths that no list leads to.
 */
export async function makeSampleHistory(
  org: TestOrg,
): Promise<{ apiKey: string; decisionId: string; paths: string[] }> {
  const { admin } = org;
  const { key } = await createApiKey(admin, { name: "sample", scopes: ["admin"] });
  await inviteMember(admin, { email: "invited@example.com", role: "viewer" });
  await createWebhook(admin, { name: "alerts", url: org.judge.url, events: ["alert.opened"] });
  await updatePrivacy(admin, { masking: { kinds: ["email"] } });
  await org.apply({
    environments: [{ name: "staging", min_evaluations: 3 }],
    evaluators: [evaluator(), { ...EXACT, sampling: { rate: 0 } }],
    policies: [policy()],
  });

  const photo = picture();
  const judged = [
    ...runs(1, "v1", "score:5", { id: "masked", input: "Olá 👋 \u0000, write to someone@example.com" }),
    ...runs(1, "v1", "score:5", { id: "erased", input: "Please forget me." }),
    ...runs(1, "v1", "score:5", { id: "pictured", input: photo.url }),
    ...runs(3, "v2", "score:4", { tool_calls: [{ name: "search", arguments: { query: "order" } }] }),
    ...runs(3, "blocked", "score:1", { input: "Where is my order?" }),
    ...runs(1, "thin"),
  ];
  const spans = [span(1, 0, agent()), span(2, 1, tool("search")), span(3, 1, chat("score:5"))];
  await ingestSpans(admin, Buffer.from(JSON.stringify(exportOf("ab".repeat(16), spans))), "json");
  org.advanceClock(10 * 60_000);
  await org.work();
  await updateMappings(admin, { mappings: [{ field: "conversation_id", attribute: "app.thread" }] });
  await requestReread(admin, { filter: { agent: "support" } });
  await org.work();
  await org.send([...judged, ...runs(1, "unjudged", "status:400")]);
  const sweepId = await org.sweep();
  await setManifest(admin, { name: "support", version: "v1", model: "stand-in" });

  await saveDataset(org, cases(2, "regression"));
  await runAll(org, (await register(org, { trials: 1 })).id, improving);
  await mineCase(admin, { dataset: "questions", execution_id: judged[6].id });
  await requestBackfill(admin, { evaluator: "quality", from: "2020-01-01" });

  const labels = judged.map(({ id }) => ({ execution_id: id, evaluator: "quality", value: 4, rationale: "Be kind." }));
  await createQueue(admin, { name: "checks", evaluator: "quality", random_share: 1 });
  await fillQueue(admin, { name: "checks" });
  const { db } = org.services;
  const pictured = await db.execution.findFirstOrThrow({ where: { org_id: org.orgId, external_id: "pictured" } });
  const item = await db.reviewItem.findFirstOrThrow({ where: { execution_id: pictured.id } });
  await disputeEvaluation(admin, { id: (await org.evaluations({ status: "scored" }))[0].id, reason: "Too harsh." });
  await addLabels(admin, { labels });
  await requestAlignment(admin, { name: "quality" });
  await org.work();

  const { decision_id } = await org.promote("v1");
  await rotateSigningKey(admin, {});
  await overrideVersion(admin, { agent: "support", version: "v1", to: "production", reason: "Already there." });
  await overrideVersion(admin, { agent: "support", version: "blocked", to: "production", reason: "Urgent." });
  await rollBack(admin, { agent: "support", to: "production", reason: "It times out." });
  const metrics = [{ evaluator: "quality", measure: "solved" }];
  await startRollout(admin, { agent: "support", version: "v2", to: "staging", metrics });
  await org.work();

  // By now it is in a promotion's evidence and in a judge's memory.
  await eraseExecutions(admin, { filter: { ids: ["erased"] }, reason: "Asked for." });
  await org.work();

  const conversations = await addSampleConversations(org);

  await org.member("admin");
  await org.apply({ organization: { four_eyes: true } });
  await org.apply({ policies: [policy({ threshold: 3 })] });

  const paths = [
    ...conversations,
    `/sweeps/${sweepId}`,
    `/traces/${"ab".repeat(16)}`,
    `/executions/pictured/attachments/${photo.digest}`,
    `/review-items/${item.id}/attachments/${photo.digest}`,
    `/mining/draft?execution_id=${judged[7].id}`,
    "/series?agent=support&evaluator=quality&measure=solved",
    "/gate/preview?agent=support&version=v2&to=staging",
    "/gate/risks?agent=support&version=v2&to=staging",
    "/rollouts/current?agent=support&environment=staging",
    "/evaluators/quality/calibration/comparison?against=2",
    "/evaluators/quality/memory?evaluator_version=2",
    "/evaluators/quality/memory/episodes?evaluator_version=2",
  ];
  return { apiKey: key, decisionId: decision_id as string, paths };
}
