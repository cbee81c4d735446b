import { randomUUID } from "node:crypto";
import { createApiKey } from "@crivo/services/governance/access/api-keys";
import { inviteMember } from "@crivo/services/governance/access/invitations";
import { hashToken } from "@crivo/services/governance/access/tokens";
import { openServices } from "@crivo/services/operate/install/open-services";
import { GOVERNED, runs } from "@crivo/services/testing/fixtures";
import { testSettings, useTestInstall } from "@crivo/services/testing/test-install";
import { expect, onTestFinished, test } from "vitest";
import { createApi } from "./create-api.ts";
import { listRoutes } from "./route.ts";
import { routes } from "./routes.ts";
import { clientOf } from "./testing/client-of.ts";

const { newOrg, services, databaseUrl } = await useTestInstall();
const MIB = 2 ** 20;
const PASSWORD = "a long test password";

async function orgWithKey(scopes = ["admin"]) {
  const org = await newOrg();
  const { id, key } = await createApiKey(org.admin, { name: "test", scopes });
  const headers = { authorization: `Bearer ${key}` };
  return { ...org, keyId: id, headers, call: clientOf(org.services, headers) };
}

function expectProblem(answer, status, code) {
  expect(answer.body).toMatchObject({ status, code, title: expect.any(String), detail: expect.any(String) });
  expect([answer.status, answer.headers.get("content-type")]).toEqual([status, "application/problem+json"]);
}

const question = (version, to = "staging") => ({ agent: "support", version, to });

test.each(["POST /gate/checks", "POST /promotions"])(
  "%s answers 200 for a pass and for nothing else",
  async (route) => {
    const org = await orgWithKey(["promote"]);
    await org.apply(GOVERNED);
    await org.judged([...runs(10, "good"), ...runs(1, "bad", "score:1"), ...runs(1, "young")]);
    for (const [version, status, verdict] of [
      ["good", 200, "pass"],
      ["bad", 409, "fail"],
      ["young", 409, "inconclusive"],
      ["absent", 409, "inconclusive"],
    ]) {
      expect(await org.call(route, question(version))).toMatchObject({
        status,
        body: { verdict, allowed: status === 200, decision_id: expect.any(String) },
      });
    }
    expect((await org.call(route, question("good", "prod"))).status).toBe(422);
    expectProblem(await org.call(route, { agent: "support" }), 422, "invalid_input");
    expectProblem(await clientOf(services)(route, question("good")), 401, "unauthenticated");
  },
);

test("without its database the gate refuses with 503, health says so, and other routes give away nothing", async () => {
  const { headers } = await orgWithKey();
  const broken = openServices(testSettings(`${databaseUrl}_absent`), "test");
  onTestFinished(() => broken.close());
  const call = clientOf(broken, headers);

  for (const route of ["POST /gate/checks", "POST /promotions"]) {
    expect(await call(route, question("v1"))).toMatchObject({
      status: 503,
      body: { allowed: false, verdict: "error", reasons: [{ code: "internal_error" }] },
    });
  }
  expect((await clientOf(services)("GET /api/health")).status).toBe(200);
  expectProblem(await call("GET /api/health"), 503, "unavailable");
  const failed = await call("GET /evaluations");
  expectProblem(failed, 500, "internal_error");
  expect(failed.text).not.toContain("_absent");
});

test("errors are RFC 9457 problems with a stable code", async () => {
  const { call } = await orgWithKey();
  expectProblem(await call("GET /nowhere"), 404, "no_such_route");
  expectProblem(await call(`GET /evaluations/${randomUUID()}`), 404, "not_found");
  for (const path of ["/evaluations?agnet=a", "/evaluations?agent=a&agent=b", "/evaluations?page=x", "/executions/%00"])
    expectProblem(await call(`GET ${path}`), 422, "invalid_input");
  expectProblem(await call("POST /config", "[]"), 422, "invalid_input");
  expectProblem(await call("POST /config", "{not json"), 400, "malformed_body");
  expectProblem(await call("POST /config", Buffer.from('{"a":"ação"}', "latin1")), 400, "malformed_body");
});

test("ingest answers 200, 409 or 422, and a sweep 202", async () => {
  const { call } = await orgWithKey();
  const send = (executions, query = "") => call(`POST /executions${query}`, { executions });
  const stored = { id: "a", agent: "support" };
  expect(await send([stored])).toMatchObject({ status: 200, body: { accepted: 1, duplicates: 0 } });
  expect(await send([{ ...stored, output: 1 }])).toMatchObject({ status: 409, body: { errors: [{ index: 0 }] } });
  expect(await send([stored, { id: "b" }], "?partial=false")).toMatchObject({
    status: 422,
    body: { errors: [{ index: 1 }] },
  });
  expect(await send([stored, { id: "b" }], "?partial=true")).toMatchObject({
    status: 200,
    body: { errors: [{ index: 1 }] },
  });
  expect(await call("GET /executions?agent=&page=")).toMatchObject({ body: { total: 1, page: 1, page_size: 50 } });
  expect(await call("POST /sweeps")).toMatchObject({ status: 202, body: { id: expect.any(String) } });
});

test("an id with any punctuation can be read back, and a 64-bit integer keeps its digits", async () => {
  const { call } = await orgWithKey();
  for (const id of ["a/b?c#d", "100%25 ação", "50%"]) {
    await call("POST /executions", `{"executions":[{"id":"${id}","agent":"support","output":9007199254740993}]}`);
    const { body, text } = await call(`GET /executions/${encodeURIComponent(id)}`);
    expect(body.id).toBe(id);
    expect(text).toContain('"output":9007199254740993');
  }
});

test("a body past its route's limit is refused, whether its length is declared or not", async () => {
  const { call } = await orgWithKey();
  const padded = (bytes) => `{${" ".repeat(bytes - 2)}}`;
  expect((await call("POST /config", padded(4 * MIB))).status).toBe(200);
  expectProblem(await call("POST /config", padded(4 * MIB + 1)), 413, "body_too_large");
  expectProblem(await clientOf(services)("POST /auth/sign-in", padded(MIB)), 413, "body_too_large");
  expectProblem(await call("POST /executions", "{}", { "content-length": `${65 * MIB}` }), 413, "body_too_large");
  expect((await call("POST /executions", { executions: runs(1, "v1", "x".repeat(5 * MIB)) })).status).toBe(200);

  const nested = `${"[".repeat(50_000)}${"]".repeat(50_000)}`;
  const deep = await call("POST /executions", `{"executions":[{"id":"deep","agent":"support","output":${nested}}]}`);
  expectProblem(deep, 422, "invalid_executions");
});

test("every route that is not public refuses a caller without credentials", async () => {
  const call = clientOf(services);
  const guarded = listRoutes(routes).filter(({ useCase }) => useCase.permission !== "public");
  expect(guarded.length).toBeGreaterThan(30);
  for (const { method, path } of guarded) {
    const { status, headers } = await call(`${method} ${path.replaceAll(/\{\w+\}/g, "x")}`);
    expect([status, headers.get("www-authenticate")], path).toEqual([401, "Bearer"]);
  }
});

test("a key does only what its scopes allow, and nothing once it is revoked", async () => {
  const ci = await orgWithKey(["gate"]);
  expectProblem(await ci.call("POST /promotions", question("v1")), 403, "forbidden");
  expectProblem(await ci.call("POST /config", {}), 403, "forbidden");

  const { call, keyId } = await orgWithKey();
  expect((await call(`POST /api-keys/${keyId}/revoke`)).status).toBe(200);
  expectProblem(await call("GET /auth/me"), 401, "unauthenticated");
});

async function signedIn() {
  const org = await newOrg();
  const email = `${randomUUID()}@example.com`;
  const { token } = await inviteMember(org.admin, { email, role: "editor" });
  const joined = await clientOf(org.services)("POST /auth/join", { token, name: "Test editor", password: PASSWORD });
  const setCookie = joined.headers.get("set-cookie");
  return { ...org, email, joined, setCookie, call: clientOf(org.services, { cookie: setCookie.split(";")[0] }) };
}

test("a session lives in a cookie that scripts can't read, and ends on signing out", async () => {
  const { call, email, joined, setCookie } = await signedIn();
  expect(setCookie).toMatch(/HttpOnly/);
  expect(setCookie).toMatch(/SameSite=Lax/);
  expect(Object.keys(joined.body)).toEqual(["expires_at"]);
  const me = await call("GET /auth/me");
  expect([me.body.email, me.headers.get("cache-control")]).toEqual([email, "no-store"]);

  await call("POST /auth/sign-out");
  expectProblem(await call("GET /auth/me"), 401, "unauthenticated");
  expectProblem(await call("POST /auth/sign-in", { email, password: "wrong" }), 401, "wrong_credentials");
  const again = await call("POST /auth/sign-in", { email, password: PASSWORD });
  expect(
    (await call("GET /auth/me", undefined, { cookie: again.headers.get("set-cookie").split(";")[0] })).status,
  ).toBe(200);
});

test("a page of another site can't act with the session, nor sign anyone in", async () => {
  const { call, email } = await signedIn();
  for (const origin of ["https://elsewhere.example.com", "http://127.0.0.1:4000", "null"]) {
    expectProblem(await call("POST /config", GOVERNED, { origin }), 403, "cross_site_request");
    expectProblem(await call("POST /promotions", question("v1"), { origin }), 403, "cross_site_request");
    expectProblem(
      await call("POST /auth/sign-in", { email, password: PASSWORD }, { origin }),
      403,
      "cross_site_request",
    );
  }
  expect((await call("GET /policies")).body.total).toBe(0);
  expect((await call("POST /config", GOVERNED, { origin: services.publicUrl })).status).toBe(200);
});

test("the OpenAPI document needs no key and lists exactly the routes that are served", async () => {
  const { body } = await clientOf(services)("GET /openapi.json");
  expect(body.openapi).toMatch(/^3\.1\./);
  const operations = Object.entries(body.paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, operation]) => ({ ...operation, route: `${method.toUpperCase()} ${path}` })),
  );
  const served = createApi(() => services)
    .routes.filter(({ method }) => method !== "ALL" && method !== "OPTIONS")
    .map(({ method, path }) => `${method} ${path.replaceAll(/:(\w+)/g, "{$1}")}`);
  expect(operations.map(({ route }) => route).sort())
    // A route for browsers is there twice, once for its CORS headers.
    .toEqual([...new Set(served)].sort());
  expect(new Set(operations.map(({ operationId }) => operationId)).size).toBe(operations.length);
  for (const { route, parameters } of operations) {
    for (const { name, schema } of parameters) expect(schema, `${name} of ${route}`).toBeDefined();
  }
  expect(Object.keys(body.paths["/api/v1/promotions"].post.responses)).toEqual(["200", "409", "503", "default"]);
});

test("too many wrong passwords answer 429 with Retry-After, except in the browser that signed in before", async () => {
  const org = await newOrg();
  const email = `${randomUUID()}@example.com`;
  const { token } = await inviteMember(org.admin, { email, role: "viewer" });
  const call = clientOf(org.services);
  const joined = await call("POST /auth/join", { token, name: "Test viewer", password: PASSWORD });
  await call("POST /auth/sign-in", { email, password: "wrong" });
  await services.db.passwordAttempts.updateMany({
    where: { key_hash: hashToken(`email:${email}`) },
    data: { count: 10 },
  });

  const refused = await call("POST /auth/sign-in", { email, password: PASSWORD });
  expectProblem(refused, 429, "too_many_attempts");
  expect(Number(refused.headers.get("retry-after"))).toBeGreaterThan(800);
  const cookie = joined.headers
    .getSetCookie()
    .find((line) => line.startsWith("crivo_device"))
    .split(";")[0];
  expect((await call("POST /auth/sign-in", { email, password: PASSWORD }, { cookie })).status).toBe(200);
});
