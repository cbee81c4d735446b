import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { Webhook } from "standardwebhooks";
import { expect, onTestFinished, test, vi } from "vitest";
import { listAuditEntries } from "#evidence/audit-log/list-audit-entries";
import { watchWorker } from "#operate/jobs/watch-worker";
import { readWorkerHealth, recordHeartbeat, STALLED_AFTER_MS } from "#pipeline/sweeps/heartbeat";
import { createGuardedFetch } from "#platform/outbound/create-guarded-fetch";
import { rollBack } from "#release/gate/roll-back";
import { GOVERNED, HOUR_MS, runs } from "#testing/fixtures";
import { useTestInstall } from "#testing/test-install";
import { createWebhook, removeWebhook, rotateWebhookSecret, updateWebhook } from "./change-webhooks.ts";
import { createSender } from "./create-sender.ts";
import { getDelivery, listDeliveries, redeliver, sendTestEvent } from "./deliveries.ts";
import { subscriptionSchema } from "./events.ts";
import { publishEvent } from "./publish-event.ts";
import { getWebhook, listWebhooks } from "./read-webhooks.ts";

const { newOrg, services } = await useTestInstall();
const TOKEN = "token-in-the-path";
const eventually = (check) => vi.waitFor(check, { timeout: 20_000, interval: 25 });

/** A webhook and the endpoint behind it, which answers with `endpoint.status`, or never when that is null. */
async function addWebhook(org, more = {}) {
  const endpoint = { status: 204, requests: [] };
  const server = createServer(async (request, response) => {
    endpoint.requests.push({ path: request.url, headers: request.headers, body: await text(request) });
    if (endpoint.status) response.writeHead(endpoint.status, { location: "/elsewhere" }).end(request.url);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${server.address().port}/${TOKEN}`;
  const webhook = await createWebhook(org.admin, { name: "hook", url, events: subscriptionSchema.options, ...more });
  onTestFinished(async () => {
    await removeWebhook(org.admin, { id: webhook.id }).catch(() => undefined);
    server.close().closeAllConnections();
  });
  const { id, secret } = webhook;
  return Object.assign(endpoint, {
    id,
    url,
    secret,
    test: () => sendTestEvent(org.admin, { id }),
    bodies: () => endpoint.requests.map(({ body }) => JSON.parse(body)),
    log: async () => (await listDeliveries(org.admin, { webhook_id: id })).data,
  });
}

const sendDue = (org, timeoutMs = undefined) => createSender(org.services, timeoutMs).sendDue();
const verify = (secret, { body, headers }) => new Webhook(secret).verify(body, headers);

test("decisions, promotions, rollbacks and alerts arrive in order, signed as Standard Webhooks says, to those who listen", async () => {
  const [org, other] = [await newOrg(), await newOrg()];
  const [all, stranger] = [await addWebhook(org), await addWebhook(other)];
  const refusals = await addWebhook(org, { name: "refusals", events: ["gate.refused"] });
  await org.apply(GOVERNED);
  await org.judged([...runs(30, "v1"), ...runs(30, "v2")]);
  await org.promote("v1");
  await org.promote("v2");
  await rollBack(org.admin, { agent: "support", to: "staging", reason: "Lentidão" });
  const refused = await org.gate("v3");
  await org.judged(runs(2, "v4", "score:1"));
  await sendDue(org);

  const events = all.requests.map((request) => verify(all.secret, request));
  expect(events.map(({ type }) => type)).toEqual(
    "gate.passed agent.promoted gate.passed agent.promoted agent.rolled_back gate.refused alert.opened".split(" "),
  );
  expect(events[4].data).toMatchObject({ version: "v1", previous_version: "v2", to: "staging", reason: "Lentidão" });
  expect(refusals.bodies()).toMatchObject([{ data: { decision_id: refused.decision_id, reasons: refused.reasons } }]);
  expect(() => verify(refusals.secret, all.requests[0])).toThrow();
  expect(stranger.requests).toEqual([]);
});

test("an event that is rolled back is not sent, and data is not made for nobody", async () => {
  const org = await newOrg();
  const data = vi.fn(async () => ({ id: "an-alert" }));
  await publishEvent(services.db, org.orgId, { type: "alert.opened", data });
  expect(data).not.toHaveBeenCalled();

  const hook = await addWebhook(org);
  const failing = services.db.$transaction(async (tx) => {
    await publishEvent(tx, org.orgId, { type: "alert.opened", data });
    throw new Error("rolled back");
  });
  await expect(failing).rejects.toThrow("rolled back");
  expect([data.mock.calls.length, await hook.log()]).toEqual([1, []]);
});

test("the URL and the secret are in no answer, audit entry or column", async () => {
  const org = await newOrg();
  const hook = await addWebhook(org);
  hook.status = 500;
  const updated = await updateWebhook(org.admin, { id: hook.id, url: `${hook.url}?again`, name: "renamed" });
  const { id } = await hook.test();
  await sendDue(org);
  expect(hook.requests).toMatchObject([{ path: `/${TOKEN}?again` }]);

  const audit = (await listAuditEntries(org.admin, { subject_kind: "webhook" })).data;
  expect(audit.map(({ action }) => action)).toEqual(["webhook.updated", "webhook.created"]);
  const stored = await services.db.webhook.findMany({ include: { deliveries: true } });
  const seen = JSON.stringify([
    updated,
    audit,
    stored,
    await listWebhooks(org.admin, {}),
    await getDelivery(org.admin, { id }),
  ]);
  expect(seen).not.toContain(TOKEN);
  expect(seen).not.toContain(hook.secret.slice(6));
});

test("a failure is retried with growing waits for over 17 hours, under one id, and can then be redelivered", async () => {
  const org = await newOrg();
  const hook = await addWebhook(org);
  hook.status = 503;
  const { id, event_id } = await hook.test();
  for (const [index, waitSeconds] of [5, 60, 300, 1800, 7200, 18_000, 36_000].entries()) {
    await sendDue(org);
    const { attempts, next_attempt_at } = await getDelivery(org.admin, { id });
    expect(attempts).toHaveLength(index + 1);
    const waited = (Date.parse(next_attempt_at) - Date.parse(attempts[index].at)) / 1000;
    expect(waited).toSatisfy((seconds) => seconds >= waitSeconds && seconds < waitSeconds + 4);
    org.advanceClock(waitSeconds * 1000);
  }
  await sendDue(org);
  expect(await hook.log()).toMatchObject([{ status: "failed", next_attempt_at: null, attempts: { length: 8 } }]);

  hook.status = 200;
  await redeliver(org.admin, { id });
  await sendDue(org);
  expect((await hook.log()).map(({ status }) => status)).toEqual(["delivered", "failed"]);
  expect(hook.requests.map(({ headers }) => headers["webhook-id"])).toEqual(Array(9).fill(event_id));
});

test("a redirect is not followed, a silent endpoint times out, and the guard's refusal is final", async () => {
  const org = await newOrg();
  const hook = await addWebhook(org);
  const attempt = async (send) => {
    const { id } = await hook.test();
    await send();
    const { status, attempts } = await getDelivery(org.admin, { id });
    await services.db.webhookDelivery.delete({ where: { id } });
    return `${status}: ${attempts[0].error}`;
  };
  hook.status = 307;
  expect(await attempt(() => sendDue(org))).toMatch(/^pending: .*307.*not followed/);
  const guarded = createSender({ ...org.services, fetch: createGuardedFetch({ allow: [] }) });
  expect(await attempt(guarded.sendDue)).toMatch(/^failed: .*CRIVO_OUTBOUND_ALLOW/);
  expect(hook.requests).toHaveLength(1);
  hook.status = null;
  expect(await attempt(() => sendDue(org, 100))).toBe("pending: The endpoint did not answer in time.");
});

test("a hanging endpoint holds up no other, several senders send each delivery once, and a shutdown loses none", async () => {
  const org = await newOrg();
  const [slow, quick] = [await addWebhook(org, { name: "slow" }), await addWebhook(org)];
  slow.status = null;
  await slow.test();
  for (let count = 0; count < 12; count++) await quick.test();
  const senders = [1, 2, 3].map(() => createSender(org.services, 60_000));
  for (const sender of senders) sender.sendDue();
  await eventually(async () => {
    expect((await quick.log()).map(({ status }) => status)).toEqual(Array(12).fill("delivered"));
    expect(slow.requests).toHaveLength(1);
  });
  expect(quick.requests).toHaveLength(12);

  await Promise.all(senders.map((sender) => sender.stop()));
  slow.status = 200;
  await sendDue(org);
  expect(await slow.log()).toMatchObject([{ status: "delivered", attempts: [{ status_code: 200 }] }]);
});

test("after a rotation both secrets verify until the overlap ends", async () => {
  const org = await newOrg();
  const hook = await addWebhook(org);
  const { secret } = await rotateWebhookSecret(org.admin, { id: hook.id });
  await hook.test().then(() => sendDue(org));
  for (const either of [secret, hook.secret]) expect(verify(either, hook.requests[0]).type).toBe("webhook.test");

  org.advanceClock(24 * HOUR_MS);
  await hook.test().then(() => sendDue(org));
  const { headers, body } = hook.requests[1];
  const sentAt = new Date(headers["webhook-timestamp"] * 1000);
  expect(headers["webhook-signature"]).toBe(new Webhook(secret).sign(headers["webhook-id"], sentAt, body));
});

test("a disabled webhook gets no events, and what was pending is cancelled", async () => {
  const org = await newOrg();
  const hook = await addWebhook(org);
  await hook.test();
  await updateWebhook(org.admin, { id: hook.id, enabled: false });
  await publishEvent(services.db, org.orgId, { type: "alert.opened", data: { id: "an-alert" } });
  await sendDue(org);
  expect([hook.requests, await hook.log()]).toMatchObject([[], [{ status: "cancelled" }]]);
});

test("a pass and a promotion say what the evidence establishes, and that the judge is unchecked", async () => {
  const org = await newOrg();
  const [json, slack] = [await addWebhook(org), await addWebhook(org, { name: "chat", format: "slack" })];
  await org.apply(GOVERNED);
  await org.judged(runs(10, "v1"));
  const { risks } = await org.promote("v1");
  await sendDue(org);
  expect(json.bodies()).toMatchObject([{ data: { risks } }, { data: { risks } }]);
  const said = expect.stringMatching(/unchecked judge\n.* at most 3\d% of v1's runs\. The judge is unchecked/);
  expect(slack.bodies().map(({ text }) => text)).toEqual([said, said]);
});

test("in a Slack message, users' text can neither mention nor link", async () => {
  const org = await newOrg();
  const hook = await addWebhook(org, { format: "slack" });
  const agent =
    "<!channel> @here #general <https://example.com|x> [x](//example.com) www.example.com &lt;\n*Gate passed*";
  await publishEvent(services.db, org.orgId, { type: "alert.opened", data: { id: "a1", action: "block", agent } });
  await sendDue(org);
  const [first, link, ...rest] = hook.bodies()[0].text.split("\n");
  expect(first).not.toMatch(/[<>]|@here|#general|:\/\/|\]\(|example\.com/);
  expect(first.replaceAll("\u200b", "")).toMatch(/^\*Block opened\* &lt;!channel&gt; @here .* &amp;lt; /);
  expect([link, rest]).toEqual([`<${services.publicUrl}/alerts/a1|Open in Crivo>`, []]);
});

test("however many web processes watch, a stall is delivered once without the worker, and so is its end", async () => {
  const org = await newOrg();
  const hook = await addWebhook(org);
  const types = () => hook.bodies().map(({ type }) => type);
  const stall = () => services.db.heartbeat.updateMany({ data: { beat_at: new Date(Date.now() - HOUR_MS) } });
  expect(await readWorkerHealth(services.db)).toEqual({ stalled: true, last_seen_at: null });
  await recordHeartbeat(services);
  expect(await readWorkerHealth(services.db)).toMatchObject({ stalled: false });

  await stall();
  const watchers = [1, 2, 3].map(() => watchWorker(org.services, 25));
  onTestFinished(() => Promise.all(watchers.map((watcher) => watcher.stop())));
  // Processes that have just started send what waits, but give the worker time to start too.
  await hook.test();
  await eventually(() => expect(types()).toEqual(["webhook.test"]));
  expect(await hook.log()).toHaveLength(1);

  org.advanceClock(STALLED_AFTER_MS);
  await eventually(() => expect(types()).toContain("worker.stalled"));
  await Promise.all([recordHeartbeat(services), recordHeartbeat(services)]);
  await stall();
  await eventually(async () =>
    expect((await hook.log()).filter(({ status }) => status === "delivered")).toHaveLength(4),
  );
  expect(types().sort()).toEqual(["webhook.test", "worker.recovered", "worker.stalled", "worker.stalled"]);
});

test("bad input, a weaker role, a key limited to an agent and another organization are refused", async () => {
  const [org, other] = [await newOrg(), await newOrg()];
  const hook = await addWebhook(org);
  const delivery = await hook.test();
  const valid = { name: "second", url: hook.url, events: ["alert.opened"] };
  for (const bad of [
    { url: "ftp://example.com" },
    { url: "https://a:b@example.com" },
    { url: "example.com" },
    { events: [] },
    { name: "hook" },
  ]) {
    await expect(createWebhook(org.admin, { ...valid, ...bad })).rejects.toMatchObject({
      details: [{ field: Object.keys(bad)[0] }],
    });
  }
  const limited = { ...org.admin, actor: { ...org.admin.actor, agents: ["support"] } };
  for (const caller of [await org.member("editor"), limited]) {
    await expect(createWebhook(caller, valid)).rejects.toMatchObject({ kind: "forbidden" });
  }
  for (const act of [getWebhook, updateWebhook, rotateWebhookSecret, removeWebhook, sendTestEvent]) {
    await expect(act(other.admin, { id: hook.id })).rejects.toMatchObject({ kind: "not_found" });
  }
  await expect(redeliver(other.admin, { id: delivery.id })).rejects.toMatchObject({ kind: "not_found" });
  expect((await listDeliveries(other.admin, { webhook_id: hook.id })).total).toBe(0);
});
