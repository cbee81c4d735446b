import { startSession } from "@crivo/services/governance/access/sessions";
import { useTestInstall } from "@crivo/services/testing/test-install";
import { expect, test } from "vitest";
import { config } from "../proxy.ts";
import { listRoutes } from "./route.ts";
import { routes } from "./routes.ts";
import { sessionCookieName } from "./session-cookie.ts";
import { adminKeyOf, clientOf } from "./testing/client-of.ts";

const { newOrg, services } = await useTestInstall();

test("every kind of answer carries the security headers, and HSTS only behind HTTPS", async () => {
  const org = await newOrg();
  const key = await adminKeyOf(org);
  for (const [publicUrl, hsts] of [
    ["http://127.0.0.1:3000", null],
    ["https://crivo.example.com", "max-age=31536000"],
  ]) {
    const call = clientOf({ ...org.services, publicUrl }, key);
    for (const route of ["GET /agents", "GET /agents?format=csv", "GET /nowhere", "POST /labels", "POST /v1/traces"]) {
      const { headers } = await call(route);
      expect(Object.fromEntries(headers), route).toMatchObject({
        "cache-control": "no-store",
        "content-security-policy": "default-src 'none'; frame-ancestors 'none'",
        "referrer-policy": "same-origin",
        "x-content-type-options": "nosniff",
        "x-frame-options": "DENY",
      });
      expect([headers.get("strict-transport-security"), headers.get("access-control-allow-origin")]).toEqual([
        hsts,
        null,
      ]);
    }
  }
});

test.each([
  ["http://127.0.0.1:3000", false],
  ["https://crivo.example.com", true],
  ["HTTPS://crivo.example.com", true],
])("the session's cookie under %s is Secure: %s", async (publicUrl, isSecure) => {
  const org = await newOrg();
  const behind = { ...org.services, publicUrl };
  const user = await services.db.user.findUnique({ where: { id: org.admin.actor.id } });
  const { session_token } = await startSession(services.db, services, user, org.orgId);
  const call = clientOf(behind, { cookie: `${sessionCookieName(behind)}=${session_token}` });
  const { status, headers } = await call("POST /auth/sign-out", {});
  expect([status, /; Secure\b/.test(headers.get("set-cookie"))]).toEqual([200, isSecure]);
});

test("the proxy, which would cut a large body short, sees pages and no request to the API", () => {
  const paths = ["/", "/sign-in", "/agents/api/x", "/api/v1/executions", "/api/health", "/v1/traces"];
  expect(paths.filter((path) => new RegExp(`^${config.matcher}$`).test(path))).toEqual(paths.slice(0, 3));
});

test("no route that changes anything takes a session's cookie from another site's page", async () => {
  const org = await newOrg();
  const user = await services.db.user.findUnique({ where: { id: org.admin.actor.id } });
  const { session_token } = await startSession(services.db, services, user, org.orgId);
  const call = clientOf(org.services, { cookie: `${sessionCookieName(services)}=${session_token}` });
  const changing = listRoutes(routes)
    .filter(({ method }) => method !== "GET")
    .map(({ method, path }) => `${method} ${path.replaceAll(/\{\w+\}/g, "x")}?no_such_field=1`);
  expect(changing.length).toBeGreaterThan(60);

  for (const route of [...changing, "POST /v1/traces"]) {
    for (const from of [
      { origin: "https://elsewhere.example.com", "content-type": "text/plain" },
      { origin: "null" },
      { origin: "http://127.0.0.1:4000" },
      { "sec-fetch-site": "cross-site" },
      // The same host under another scheme.
      { origin: "https://127.0.0.1:3000", "sec-fetch-site": "same-site" },
    ]) {
      const { status, text } = await call(route, {}, from);
      expect([status, text], `${route} ${JSON.stringify(from)}`).toEqual([
        403,
        expect.stringContaining("another site"),
      ]);
    }
    // Crivo's own page gets as far as the input.
    const own = await call(route, {}, { origin: services.publicUrl, "sec-fetch-site": "same-origin" });
    expect(own.status, route).toBe(route === "POST /v1/traces" ? 200 : 422);
  }
});
