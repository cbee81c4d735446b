import { readServingSettings } from "@crivo/services/operate/install/serving-settings";
import { createRequestLimiter } from "@crivo/services/platform/use-cases/limit-requests";
import { GOVERNED, runs } from "@crivo/services/testing/fixtures";
import { useTestInstall } from "@crivo/services/testing/test-install";
import { expect, test } from "vitest";
import { runCli } from "../../../cli/src/testing/run-cli.ts";
import { runWithClient } from "./clients/testing/run-program.ts";
import { serveApi } from "./clients/testing/serve-api.ts";
import { adminKeyOf, clientOf } from "./testing/client-of.ts";

const { newOrg } = await useTestInstall();

/** The clock moves only when the test says so. */
function limitedTo(perMinute, org) {
  const clock = { ms: Date.now() };
  return {
    clock,
    services: { ...org.services, requestLimiter: createRequestLimiter(perMinute), now: () => new Date(clock.ms) },
  };
}

test("a key past its rate is refused on every kind of route without a query, until Retry-After has passed", async () => {
  const org = await newOrg();
  const { clock, services } = limitedTo(3, org);
  const [key, other] = [await adminKeyOf(org), await adminKeyOf(org)];
  const call = clientOf(services, key);
  for (let sent = 0; sent < 3; sent++) expect((await call("GET /agents")).status).toBe(200);

  const withoutDatabase = clientOf({ ...services, db: null }, key);
  for (const route of ["GET /agents", "POST /executions", "POST /imports", "POST /promotions", "POST /v1/traces"]) {
    const { status, headers, text } = await withoutDatabase(route);
    expect([status, headers.get("retry-after")], route).toEqual([429, "20"]);
    expect(text).toContain("3 requests a minute (CRIVO_REQUESTS_PER_MINUTE)");
  }
  expect((await call("GET /api/health")).status).toBe(200);
  expect((await call("GET /agents", undefined, other)).status).toBe(200);

  clock.ms += 19_000;
  expect((await call("GET /agents")).body.code).toBe("too_many_requests");
  clock.ms += 1001;
  expect([(await call("GET /agents")).status, (await call("GET /agents")).status]).toEqual([200, 429]);
});

test("made-up keys and callers with none share their address's allowance, and don't use up a known key's", async () => {
  const org = await newOrg();
  const call = clientOf(limitedTo(4, org).services, { "x-forwarded-for": "192.0.2.1" });
  const key = await adminKeyOf(org);
  const statusOf = async (headers, route = "GET /agents") => (await call(route, undefined, headers)).status;
  const madeUp = (name) => statusOf({ authorization: `Bearer ${name}` });

  expect([await statusOf(key), await madeUp("a"), await statusOf({}), await statusOf({}, "GET /auth/methods")]).toEqual(
    [200, 401, 401, 200],
  );
  expect([await madeUp("b"), await statusOf({}), await statusOf({}, "GET /auth/methods")]).toEqual([429, 429, 429]);
  expect([await statusOf(key), await statusOf({ "x-forwarded-for": "192.0.2.2" })]).toEqual([200, 401]);
});

test("the default lets 500 requests a second through for ever, and 0 is no limit", () => {
  const refusedOf = (environment, perSecond) => {
    const limiter = createRequestLimiter(readServingSettings(environment).requestsPerMinute);
    const times = Array.from({ length: 70 * perSecond }, (_, index) => new Date((index * 1000) / perSecond));
    return times.filter((time) => limiter.take("key", time) > 0).length;
  };
  expect([refusedOf({}, 500), refusedOf({ CRIVO_REQUESTS_PER_MINUTE: "0" }, 1000)]).toEqual([0, 0]);
  expect(refusedOf({}, 1000)).toBeCloseTo(70_000 - 30_000 - 70 * 500, -1);
  expect(() => readServingSettings({ CRIVO_REQUESTS_PER_MINUTE: "1e3" })).toThrow("must be a whole number");
});

test("the command and both SDKs wait as long as Retry-After says, then promote", async () => {
  const org = await newOrg();
  await org.apply(GOVERNED);
  await org.judged(runs(10, "v1"));
  const source = {
    typescript: 'await new Crivo().promote({ agent: "support", version: "v1", to: "staging" });',
    python: 'Crivo().promote(agent="support", version="v1", to="staging")',
  };
  const clients = [
    (env) => runCli(["promote", "support", "v1", "--to", "staging"], env),
    (env) => runWithClient("typescript", source, env),
    (env) => runWithClient("python", source, env),
  ];
  await Promise.all(
    clients.map(async (run) => {
      const times = [];
      const requestLimiter = {
        perMinute: 1,
        knows: () => true,
        take: () => (times.push(performance.now()) > 1 ? 0 : 2),
      };
      const { env } = await serveApi({ ...org, services: { ...org.services, requestLimiter } });
      expect(await run(env)).toMatchObject({ code: 0 });
      expect(times).toHaveLength(2);
      expect(times[1] - times[0]).toBeGreaterThan(1900);
    }),
  );
});
