import { randomUUID } from "node:crypto";
import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { ROLES, SCOPES } from "@crivo/core/access/permissions";
import { createApiKey } from "@crivo/services/governance/access/api-keys";
import { startSession } from "@crivo/services/governance/access/sessions";
import { transactInBulk } from "@crivo/services/platform/database/bulk";
import { useTestInstall } from "@crivo/services/testing/test-install";
import { expect, test } from "vitest";
import { createApi } from "./create-api.ts";
import { listRoutes } from "./route.ts";
import { routes } from "./routes.ts";
import { sessionCookieName } from "./session-cookie.ts";
import { sampleInputs } from "./testing/sample-inputs.ts";
import { samplesFor, seedRecords } from "./testing/their-records.ts";

const PUBLIC = [
  "GET /auth/methods",
  "POST /auth/join",
  "POST /auth/link",
  "POST /auth/recover",
  "POST /auth/sign-in",
  "POST /auth/sso/finish",
  "POST /auth/sso/start",
];
const ANY_CREDENTIALS = [
  "GET /account",
  "GET /auth/me",
  "GET /organizations",
  "POST /account/sso",
  "POST /auth/sign-out",
  "POST /auth/switch",
  "PUT /account/name",
  "PUT /account/password",
];
const FOR_OPERATORS = ["GET /api/health", "GET /api/health/live", "GET /api/metrics"];
/** OTLP has bodies of its own, so it stands outside the table. */
const OTLP = ["POST /v1/logs", "POST /v1/metrics", "POST /v1/traces"];
/** The one address that other sites may call has its headers mounted beside it. */
const CORS = ["OPTIONS /api/v1/feedback", "POST /api/v1/feedback"];
/** The records hold no trace. The tests in `pipeline/traces` ask these for another organization's. */
const WITHOUT_RECORDS = ["GET /executions/{id}/spans", "GET /executions/{id}/spans/{span_id}", "GET /traces/{id}"];
/** By address, whatever permission a route declares: nobody else may get in. */
const AT_MOST = [
  [
    / \/(api-keys|invitations|webhook)|^(POST|PUT) \/(members|organization|overrides|providers)/,
    ["role admin", "scope admin"],
  ],
  [
    /^(POST|PUT) \/config|\/(resolve|approve|retire|dismiss|clear)$/,
    ["role editor", "role admin", "scope configure", "scope admin"],
  ],
  [/^POST \/(promotions|rollbacks)/, ["role editor", "role admin", "scope promote", "scope admin"]],
];

const ENTRY_POINTS = ["src/app/api/[[...path]]/route.ts", "src/app/v1/[[...path]]/route.ts", "src/proxy.ts"];
const ROOT = join(import.meta.dirname, "../../../..");
const ALL = listRoutes(routes).map((route) => ({ ...route, key: `${route.method} ${route.path}` }));
const UUID = /[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}/g;
const { newOrg, services } = await useTestInstall();

/** The expectation is the manual's table, so the code is held to what users are told. */
function readPromisedAccess() {
  const rows = readFileSync(join(ROOT, "docs/access.md"), "utf8").split("\n## ")[1].split("\n");
  const order = ["viewer", "reviewer", "editor", "admin"];
  return new Map(
    rows.flatMap((row) => {
      const [, , roles = [], scopes = [], permissions = []] = row
        .split("|")
        .map((cell) => cell.match(/(?<=`)[\w:]+(?=`)/g) ?? []);
      const callers = [
        ...order.slice(order.indexOf(roles[0])).map((role) => `role ${role}`),
        ...[...scopes, "admin"].map((scope) => `scope ${scope}`),
      ];
      return permissions.map((permission) => [permission, [...new Set(callers)]]);
    }),
  );
}

async function sessionOf(org, role) {
  const user = await services.db.user.findUnique({ where: { id: (await org.member(role)).actor.id } });
  const { session_token } = await startSession(services.db, services, user, org.orgId);
  return { cookie: `${sessionCookieName(services)}=${session_token}` };
}

function toRequest({ method, path, pathNames, upload }, input, headers) {
  const rest = Object.fromEntries(Object.entries(input).filter(([name]) => !pathNames.includes(name)));
  const url = `http://localhost/api/v1${path.replace(/\{(\w+)\}/g, (_, name) => input[name] ?? "x")}`;
  if (upload) {
    const { upload: _, ...query } = rest;
    // One record that is both an execution and a case.
    const body = JSON.stringify({ id: "theirs", agent: "theirs", user_goal: "theirs" });
    return new Request(`${url}?${new URLSearchParams(query)}`, { method, headers, body });
  }
  return method === "GET"
    ? new Request(`${url}?${new URLSearchParams(rest)}`, { headers })
    : new Request(url, { method, headers, body: JSON.stringify(rest) });
}

test("nothing is served outside the route table", () => {
  const mounted = createApi(() => services).routes.map(({ method, path }) => `${method} ${path}`);
  const tabled = ALL.map(({ method, path }) => `${method} /api/v1${path.replace(/\{(\w+)\}/g, ":$1")}`);
  expect(mounted.sort()).toEqual(
    ["ALL /*", "ALL /*", ...FOR_OPERATORS, "GET /api/v1/openapi.json", ...OTLP, ...CORS, ...tabled].sort(),
  );

  const cwd = join(ROOT, "apps/web");
  const files = globSync(["src/**/*.{ts,tsx,js,jsx,mjs}", "../../packages/*/src/**/*.ts", "{proxy,middleware}.*"], {
    cwd,
  }).filter((file) => !file.endsWith(".test.ts"));
  const holding = (pattern) => files.filter((file) => pattern.test(readFileSync(join(cwd, file), "utf8")));
  const handlers = /^src\/app\/(.*\/)?route\.|^src\/pages\/|^(src\/)?(proxy|middleware)\./;
  expect(files.filter((file) => handlers.test(file)).sort(), "Next.js handlers").toEqual(ENTRY_POINTS);
  expect(holding(/^\s*["']use server["']/m), "server actions").toEqual([]);
  expect(holding(/from "[^"]*(server|\.)\/services(\.ts)?"/).sort(), "files that reach the services").toEqual([
    "src/app/api/[[...path]]/route.ts",
    "src/server/session.ts",
  ]);
});

test("only the listed routes do without a permission", async () => {
  const declaring = (access) => ALL.filter(({ useCase }) => useCase.permission === access).map(({ key }) => key);
  expect(declaring("public").sort()).toEqual(PUBLIC);
  expect(declaring("authenticated").sort()).toEqual(ANY_CREDENTIALS);
  const promised = readPromisedAccess();
  for (const { key, useCase } of ALL.filter(({ key }) => ![...PUBLIC, ...ANY_CREDENTIALS].includes(key))) {
    expect([...promised.keys()], `${key} needs a permission from the table in docs/access.md`).toContain(
      useCase.permission,
    );
    await expect(useCase({ actor: { permissions: [] } }, {}), key).rejects.toMatchObject({ code: "forbidden" });
  }
});

test("every route lets in exactly the roles and scopes that the manual names", async () => {
  const org = await newOrg();
  const callers = { nobody: {}, "unknown key": { authorization: "Bearer crivo_unknown" } };
  for (const role of ROLES) callers[`role ${role}`] = await sessionOf(org, role);
  for (const scope of SCOPES) {
    callers[`scope ${scope}`] = {
      authorization: `Bearer ${(await createApiKey(org.admin, { name: scope, scopes: [scope] })).key}`,
    };
  }
  const api = createApi(() => org.services);
  const promised = readPromisedAccess();

  for (const key of OTLP) {
    for (const [caller, headers] of Object.entries(callers)) {
      const { status } = await api.request(key.replace("POST ", ""), { method: "POST", headers });
      const refusal = /^(role|scope) /.test(caller) ? 403 : 401;
      expect.soft(status, `${key}, ${caller}`).toBe(promised.get("executions:write").includes(caller) ? 415 : refusal);
    }
  }
  for (const route of ALL) {
    const { key, useCase } = route;
    const statuses = {};
    const expected = {};
    for (const [caller, headers] of Object.entries(callers)) {
      // A caller who is let in fails on the unknown field, so that nothing is done.
      statuses[caller] = (await api.fetch(toRequest(route, { no_such_field: "x" }, headers))).status;
      const isKnown = /^(role|scope) /.test(caller);
      const isLetIn =
        PUBLIC.includes(key) ||
        (ANY_CREDENTIALS.includes(key) ? isKnown : promised.get(useCase.permission)?.includes(caller));
      expected[caller] = isLetIn ? 422 : isKnown ? 403 : 401;
    }
    expect.soft(statuses, key).toEqual(expected);
    const letIn = Object.keys(statuses).filter((caller) => statuses[caller] === 422);
    for (const [, atMost] of AT_MOST.filter(([pattern]) => pattern.test(key))) {
      expect
        .soft(
          letIn.filter((caller) => !atMost.includes(caller)),
          `let in to ${key}`,
        )
        .toEqual([]);
    }
  }
});

test("no route shows or changes another organization's records, whichever field names them", {
  timeout: 240_000,
}, async () => {
  const tables = await services.db.$queryRaw`SELECT tablename::text FROM pg_tables WHERE schemaname = current_schema()`;
  const everyRow = tables
    .map(({ tablename }) => `SELECT '${tablename}' || t::text AS row FROM "${tablename}" t`)
    .join(" UNION ALL ");
  const rowsIn = async (db) => new Set((await db.$queryRawUnsafe(everyRow)).map(({ row }) => row));

  const ours = await newOrg();
  const ourIds = await seedRecords(ours, "ours");
  const headers = await sessionOf(ours, "admin");
  const now = new Date(Date.now() + 60_000);
  let current = services;
  const api = createApi(() => current);

  /** Each request is rolled back, so that all meet the same records. Only the stand-in judge can be called. */
  async function send(route, input, headers) {
    let answer: { status: number; text: string; rows?: Set<string> };
    const undo = new Error("undo");
    await transactInBulk(services.db, async (tx) => {
      const db = new Proxy(tx, {
        get: (_, name) =>
          name === "$transaction" ? (work) => (Array.isArray(work) ? Promise.all(work) : work(db)) : tx[name],
      });
      const fetch = (url, init) =>
        String(url.url ?? url).startsWith(`${ours.judge.url}/`) ? services.fetch(url, init) : Promise.reject(undo);
      current = { ...ours.services, db, fetch, now: () => now };
      const response = await api.fetch(toRequest(route, input, headers));
      answer = { status: response.status, text: await response.text() };
      const [{ wrote }] = await tx.$queryRaw`SELECT pg_current_xact_id_if_assigned() IS NOT NULL AS wrote`;
      if (wrote) answer.rows = await rowsIn(tx);
      throw undo;
    }).catch((error) => expect(error, `${route.key} ${JSON.stringify(input)}`).toBe(undo));
    return answer;
  }

  function casesFor(theirIds) {
    return ALL.filter(({ key }) => !PUBLIC.includes(key)).flatMap((route) => {
      const sides = { ours: { name: "ours", ids: ourIds }, theirs: { name: "theirs", ids: theirIds } };
      const all = sampleInputs(route, sides, samplesFor(ours));
      const issueOf = ({ input }) =>
        route.useCase.input.safeParse(route.upload ? { ...input, upload: { bytes: [] } } : input).error?.message;
      const usable = all.filter((one) => !issueOf(one));
      // A request that fails on its form would prove nothing.
      const unusable = usable.length === 0 ? all[0] : all.find((one) => one.isId && issueOf(one));
      expect
        .soft(
          unusable && issueOf(unusable),
          `${route.key}, ${unusable?.label}: add a value to samplesFor in testing/their-records.ts`,
        )
        .toBeUndefined();
      return [...Map.groupBy(usable, ({ input }) => JSON.stringify(input)).values()].map(([one]) => ({
        ...one,
        route,
      }));
    });
  }

  // The expectation is what each request got while the other organization did not exist.
  // A cursor is a position among ids that grow with time, so these must sort after ours, as theirs will.
  const madeUp = Object.fromEntries(Object.keys(ourIds).map((kind) => [kind, `f${randomUUID().slice(1)}`]));
  const alone = [];
  for (const { route, input } of casesFor(madeUp)) alone.push(await send(route, input, headers));

  const ourRows = await rowsIn(services.db);
  const theirs = await newOrg();
  const theirIds = await seedRecords(theirs, "theirs");
  const theirHeaders = await sessionOf(theirs, "admin");
  const allRows = await rowsIn(services.db);
  const theirRows = [...allRows.difference(ourRows)];
  const uuidsIn = (text) => new Set(text.match(UUID));
  const theirUuids = uuidsIn(theirRows.join()).difference(uuidsIn([...ourRows].join()));
  // What a change answers can be random, as a new key is, so only its mentions of them are compared.
  const gistOf = ({ method }, { status, text }) => [
    status,
    method === "GET"
      ? text.replace(UUID, "ID").replace(/\d{4}-\d\d-\d\dT[\d:.]+Z/g, "TIME")
      : text.split("theirs").length,
  ];

  for (const [index, { route, input, label }] of casesFor(theirIds).entries()) {
    const what = `${route.key}, ${label}`;
    const answer = await send(route, input, headers);
    expect.soft(answer.status, what).toBeLessThan(500);
    expect.soft(gistOf(route, answer), what).toEqual(gistOf(route, alone[index]));
    const written = [...(answer.rows?.difference(allRows) ?? [])];
    const reached = uuidsIn(answer.text + written.join()).intersection(theirUuids);
    expect.soft([...reached.difference(uuidsIn(JSON.stringify(input)))], `${what}: their ids`).toEqual([]);
    expect
      .soft(
        theirRows.filter((row) => answer.rows?.has(row) === false),
        `${what}: their rows`,
      )
      .toEqual([]);
    if (route.useCase.permission === "read") expect.soft(written, `${what}: written by a read`).toEqual([]);
    if (label === "all theirs" && route.pathNames.length > 0 && !WITHOUT_RECORDS.includes(route.key)) {
      expect.soft((await send(route, input, theirHeaders)).status, `${what}, for their own admin`).not.toBe(404);
    }
  }
});
