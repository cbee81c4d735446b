import { randomUUID } from "node:crypto";
import { forgetOldKeysAcrossOrgs, runOnce } from "@crivo/services/platform/idempotency/run-once";
import { cases, EXACT, improving, PLAN, register, runAll, saveDataset } from "@crivo/services/testing/experiments";
import { runs } from "@crivo/services/testing/fixtures";
import { useTestInstall } from "@crivo/services/testing/test-install";
import { expect, test } from "vitest";
import { listRoutes } from "./route.ts";
import { routes } from "./routes.ts";
import { adminKeyOf, clientOf } from "./testing/client-of.ts";

const { services, newOrg } = await useTestInstall();
const { db } = services;
const KEY = { name: "ci", scopes: ["gate"] };

async function setUp() {
  const org = await newOrg();
  const call = clientOf(org.services, await adminKeyOf(org));
  const keyed = (route, body, key = "one") => call(route, body, { "idempotency-key": key });
  return { org, call, keyed, where: { org_id: org.orgId } };
}

test("every route that writes honours a key, or is known to be safe without one", async () => {
  const without = {
    "what is stored already is a duplicate": `POST /executions, POST /imports, POST /experiments/{id}/runs,
      POST /labels/import, POST /datasets/{name}/imports, POST /audit/checkpoints, POST /erasures,
      POST /experiments/{id}/turns`,
    "creates nothing": `POST /audit/verify, POST /evaluations/selection, POST /evaluators/preview, POST /evaluators/test,
      POST /evaluators/test-pair, POST /policies/preview, POST /mappings/preview, POST /privacy/masking-preview,
      POST /imports/preview, POST /labels/import/preview, POST /datasets/{name}/imports/preview`,
    "the gate decides afresh, and moves or starts once": "POST /gate/checks, POST /promotions, POST /rollouts",
    "a lease runs out by itself, and a result is stored once": `POST /evaluators/{name}/claims,
      POST /evaluations/{id}/result`,
    "a token is stored nowhere": "POST /feedback/tokens",
    "signs in or out": `POST /auth/link, POST /auth/join, POST /auth/sign-in, POST /auth/sso/start, POST /auth/sso/finish,
      POST /auth/recover, POST /auth/sign-out, POST /auth/switch, POST /account/sso, PUT /account/password`,
  };
  const { paths } = (await clientOf(services)("GET /openapi.json")).body;
  const uncovered = listRoutes(routes)
    .filter(({ method }) => method !== "GET")
    .filter(({ method, path }) =>
      paths[`/api/v1${path}`][method.toLowerCase()].parameters.every(({ name }) => name !== "Idempotency-Key"),
    );
  expect(uncovered.map(({ method, path }) => `${method} ${path}`).sort()).toEqual(
    Object.values(without)
      .flatMap((text) => text.split(/,\s+/))
      .sort(),
  );
});

test("requests with one key, at once or later, make one thing and all get its answer", async () => {
  const { org, keyed, where } = await setUp();
  const sendMany = async (route, body, table) => {
    const [before, key] = [await table.count({ where }), randomUUID()];
    const answers = await Promise.all([1, 2, 3, 4].map(() => keyed(route, body, key)));
    answers.push(await keyed(route, body, `"${key}"`));
    expect(answers[0].status, answers[0].text).toBeLessThan(300);
    expect(new Set(answers.map(({ status, text }) => status + text)).size, route).toBe(1);
    expect(await table.count({ where }), route).toBe(before + 1);
    return answers[0].body;
  };
  const { key } = await sendMany("POST /api-keys", KEY, db.apiKey);
  const hook = { name: "alerts", url: org.judge.url, events: ["alert.opened"] };
  const { id, secret } = await sendMany("POST /webhooks", hook, db.webhook);
  await sendMany(`POST /webhooks/${id}/test`, {}, db.webhookDelivery);
  await sendMany("POST /datasets", { name: "refunds", owner: "Support" }, db.dataset);
  await sendMany("POST /sweeps", {}, db.sweep);
  await sendMany("POST /invitations", { email: "ana@example.com", role: "viewer" }, db.accountLink);

  const rows = await db.idempotencyKey.findMany({ where });
  for (const text of [key, secret, "ana@"]) expect(JSON.stringify(rows)).not.toContain(text);
  expect(rows.map((row) => services.secrets.decrypt(row.answer, row.id))).toEqual(Array(6).fill(undefined));
});

test("a key belongs to one caller and one request, for a day", async () => {
  const { org, keyed, where } = await setUp();
  const first = await keyed("POST /api-keys", KEY);
  expect((await keyed("POST /api-keys", { ...KEY, name: "other" })).body.code).toBe("idempotency_key_reused");
  expect((await keyed("POST /sweeps", {})).status).toBe(422);
  expect((await keyed("POST /sweeps", {}, "k".repeat(256))).body.errors[0].field).toBe("Idempotency-Key");
  const other = clientOf(org.services, { ...(await adminKeyOf(org)), "idempotency-key": "one" });
  expect((await other("POST /api-keys", KEY)).body.key).not.toBe(first.body.key);

  org.advanceClock(24 * 3600_000);
  expect((await keyed("POST /api-keys", { ...KEY, name: "other" })).status).toBe(200);
  await forgetOldKeysAcrossOrgs(org.services);
  expect(await db.idempotencyKey.count({ where })).toBe(1);
});

test("a refusal or a dry run leaves the key free", async () => {
  const { org, keyed } = await setUp();
  await org.apply({ evaluators: [EXACT] });
  expect((await keyed("POST /experiments", PLAN)).status).toBeGreaterThanOrEqual(400);
  await saveDataset(org, cases(2, "regression"));
  expect((await keyed("POST /experiments?dry_run=true", PLAN)).status).toBe(200);
  expect((await keyed("POST /experiments", PLAN)).status).toBe(200);
});

test("a crash before the commit may be tried again, and one after it makes no twin", async () => {
  const { org, where } = await setUp();
  const once = (work) => runOnce(org.admin, { credential: "token", key: "one", request: {} }, work);
  const write = (tx) => tx.sweep.create({ data: { ...where, requested_by: {} } });
  const crash = () => Promise.reject(new Error("crash"));
  await expect(once((ctx) => ctx.db.$transaction((tx) => write(tx).then(crash)))).rejects.toThrow("crash");
  await expect(once((ctx) => write(ctx.db).then(crash))).rejects.toThrow("crash");
  org.advanceClock(11_000);
  await expect(once((ctx) => write(ctx.db))).rejects.toMatchObject({ code: "answer_unavailable" });
  expect(await db.sweep.count({ where })).toBe(1);
});

test("an erasure takes the stored answers, and leaves their keys taken", async () => {
  const { org, call, keyed, where } = await setUp();
  await org.send(runs(1, "v1", "Hello", { id: "run" }));
  await keyed("POST /api-keys", KEY);
  await call("POST /erasures", { filter: { ids: ["run"] }, reason: "Asked for." });
  expect(await db.idempotencyKey.findMany({ where })).toMatchObject([{ answer: "" }]);
  expect((await keyed("POST /api-keys", KEY)).body.code).toBe("answer_unavailable");
});

test("without a key, a plan is registered once until it has a run", async () => {
  const { org } = await setUp();
  await org.apply({ evaluators: [EXACT] });
  await saveDataset(org, cases(2, "holdout"));
  const again = async (more = {}) => (await register(org, { splits: ["holdout"], ...more })).id;
  const [first, twin] = await Promise.all([again(), again()]);
  expect(twin).toBe(first);
  expect(await db.holdoutUse.count({ where: { dataset: { org_id: org.orgId } } })).toBe(1);
  expect(await again({ name: "second" })).not.toBe(first);
  await runAll(org, first, improving);
  expect(await again()).not.toBe(first);
});
