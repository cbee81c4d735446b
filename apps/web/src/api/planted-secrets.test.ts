import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { createApiKey } from "@crivo/services/governance/access/api-keys";
import { hashPassword } from "@crivo/services/governance/access/passwords";
import { openServices } from "@crivo/services/operate/install/open-services";
import { readStoredSecrets } from "@crivo/services/operate/key-rotation/stored-secrets";
import { migrate } from "@crivo/services/platform/database/migrate";
import { rotateSigningKey } from "@crivo/services/platform/signing/signing-keys";
import { createWebhook } from "@crivo/services/platform/webhooks/change-webhooks";
import { createSender } from "@crivo/services/platform/webhooks/create-sender";
import { subscriptionSchema } from "@crivo/services/platform/webhooks/events";
import { answerByOutput, evaluator, policy, provider, runs, verdict } from "@crivo/services/testing/fixtures";
import { createEmptyDatabase, MIGRATIONS_DIR, runSql } from "@crivo/services/testing/test-database";
import { createTestOrg, testSettings } from "@crivo/services/testing/test-install";
import { expect, onTestFinished, test, vi } from "vitest";
import { backUp } from "../../../cli/src/operate/back-up.ts";
import { examineInstall } from "../../../cli/src/operate/doctor.ts";
import { explainFailure } from "../../../cli/src/operate/explain-failure.ts";
import { restore } from "../../../cli/src/operate/restore.ts";
import { makeFolder } from "../../../cli/src/testing/run-cli.ts";
import { createApi } from "./create-api.ts";
import { listRoutes } from "./route.ts";
import { routes } from "./routes.ts";
import { readEverything } from "./testing/read-everything.ts";
import { sampleInputs } from "./testing/sample-inputs.ts";
import { samplesFor, seedRecords } from "./testing/their-records.ts";

const PLANTED = {
  "provider key": "sk-Qm7vTz2LpXw9RcKd4HnBy6Fs",
  password: "Jt5wNq8ZbVe3XkRm7CyLd2Gh",
  "secret key": "Wd4hYs9KcPn2TzBv6MqXr8LfJg3Ea7Un",
  "fallback key": "Hb6cRx3VmKt8NzQw5YdLp9SfGj2Ue4Ak",
  "metrics token": "Zp8kDw3QvNc6XtLy9RbHm2Fs5Gj7Ea4U",
  "webhook path": "Lx2nVb7KqTw4ZcRy9HdMp6Fs",
};

/** The ways in which a judge can hand its caller's key back. */
const ECHOES = {
  unauthorized: (key) => ({ status: 401, text: `Incorrect API key provided: ${key}` }),
  overloaded: (key) => ({ status: 500, text: `${"x".repeat(480)} ${key}`, headers: { "retry-after": "0" } }),
  prose: (key) => `You sent ${key}`,
  rationale: (key) => verdict(1, `You sent ${key}`),
  score: (key) => verdict(key),
  refusal: (key) => ({ refusal: `Not with ${key}` }),
  labels: (key) => ({ text: verdict(5), model: key, headers: { "x-request-id": key } }),
};

function answerOrEcho(request) {
  const echo = ECHOES[request.prompt.match(/echo:(\w+)/)?.[1]];
  return echo ? echo(request.headers.authorization?.replace("Bearer ", "")) : answerByOutput(request);
}

/** Any 12 characters in a row count, as they are or in base64, since a message may be cut short. */
function leaksIn(places, secrets) {
  const piecesOf = (text) => Array.from({ length: text.length - 11 }, (_, at) => text.slice(at, at + 12));
  return Object.entries(secrets).flatMap(([name, secret]) => {
    const pieces = [secret, Buffer.from(secret).toString("base64")].flatMap(piecesOf);
    const pattern = new RegExp(pieces.map((piece) => piece.replace(/\W/g, "\\$&")).join("|"));
    return places.filter(({ text }) => pattern.test(text)).map(({ place }) => `${name} in ${place}`);
  });
}

/** Those that would take the ground from under later requests go last. */
const ENDS_SOMETHING = /retire|revoke|remove|eras|role|password|switch|sign-out/;

test("planted secrets are in no answer, export, log, webhook, backup or diagnosis", { timeout: 300_000 }, async () => {
  const seen = [];
  const see = (place, value) => seen.push({ place, text: typeof value === "string" ? value : JSON.stringify(value) });
  const stderr = vi.spyOn(process.stderr, "write").mockImplementation((line) => !!see("the log", String(line)));
  onTestFinished(() => stderr.mockRestore());

  const database = await createEmptyDatabase();
  const url = new URL(database.url);
  // A server that trusts its clients takes any.
  url.password ||= "Vc9mXq4TzKw7RbNy2LdHp6Gs";
  await migrate(url.href, MIGRATIONS_DIR);
  const env = {
    DATABASE_URL: url.href,
    CRIVO_SECRET_KEY: PLANTED["secret key"],
    CRIVO_SECRET_KEY_FALLBACK: PLANTED["fallback key"],
    CRIVO_METRICS_TOKEN: PLANTED["metrics token"],
    CRIVO_LOG_LEVEL: "debug",
  };
  const services = openServices(testSettings(url.href, env), "test");
  onTestFinished(() => services.close().then(database.drop));
  const org = await createTestOrg(services, { answer: answerOrEcho });
  const api_key = PLANTED["provider key"];
  const hookUrl = `${org.judge.url}/${PLANTED["webhook path"]}`;
  org.services.fetch = async (target, init) => {
    if (target === hookUrl) see("a webhook", init);
    if (!String(target.url ?? target).startsWith(`${org.judge.url}/`)) throw new Error("only the stand-in is called");
    return services.fetch(target, init);
  };

  const webhook = await createWebhook(org.admin, { name: "all", url: hookUrl, events: subscriptionSchema.options });
  const { key } = await createApiKey(org.admin, { name: "planted", scopes: ["admin"] });
  await rotateSigningKey(org.admin, {});
  const { email, password_hash } = await services.db.user.update({
    where: { id: org.admin.actor.id },
    data: { password_hash: await hashPassword(PLANTED.password) },
  });

  const api = createApi(() => org.services);
  async function send(method, path, body, headers = { authorization: `Bearer ${key}` }) {
    const init = { method, headers, body: typeof body === "string" ? body : JSON.stringify(body) };
    const response = await api.request(path.startsWith("/api/") ? path : `/api/v1${path}`, init);
    const shown = [...response.headers].filter(([name]) => name !== "set-cookie");
    see(`${method} ${path}`, `${shown} ${await response.clone().text()}`);
    return response;
  }
  const signIn = (password) => send("POST", "/auth/sign-in", { email, password }, {});
  const cookie = (await signIn(PLANTED.password)).headers.getSetCookie()[0].split(";")[0];

  // The secrets at work.
  const ids = await seedRecords(org, "ours");
  const providers = ["main", "ours"].map((name) => provider(org.judge.url, { name, api_key, max_attempts: 1 }));
  const config = { providers, evaluators: [evaluator()], policies: [policy()] };
  expect((await send("POST", "/config?approve=true", config)).status).toBe(200);
  await send("POST", "/evaluators/ours/retire");
  await org.judged(Object.keys(ECHOES).flatMap((way) => runs(1, "v1", `echo:${way}`)));
  const echoed = org.judge.requests.filter(({ prompt }) => prompt.includes("echo:"));
  expect(new Set(echoed.map(({ headers }) => headers.authorization))).toEqual(new Set([`Bearer ${api_key}`]));
  await send("POST", "/overrides", { agent: "support", version: "v1", to: "staging", reason: "For its bundle" });
  await send("POST", "/audit/checkpoints");
  await createSender(org.services).sendDue();
  const privateKeys = (await readStoredSecrets((text, values) => runSql(url.href, text, values)))
    .filter(({ table }) => table === "signing_keys")
    .map(({ encrypted, binding }) => services.secrets.decrypt(encrypted, binding).split("\n")[1].slice(-40));

  // The secrets in requests that are refused, and in writes that the database fails.
  await signIn(`${PLANTED.password}!`);
  await send("GET", "/agents", undefined, { authorization: `Bearer ${key}x` });
  await send("POST", "/config", { providers: [{ ...providers[0], type: "other", api_key: [api_key] }] });
  await send("POST", "/config", { providers: [{ ...providers[0], base_url: `http://me:${api_key}@127.0.0.1` }] });
  await send("POST", "/config", `{"providers": [{"api_key": ${api_key}}]}`);
  await send("POST", "/webhooks", { name: "bad", url: `${hookUrl} x`, events: ["alert.opened"] });
  const alterAll = (change) =>
    runSql(url.href, ["providers", "webhooks", "users"].map((name) => `ALTER TABLE ${name} ${change}`).join(";"));
  await alterAll("ADD CONSTRAINT broken CHECK (false) NOT VALID");
  const failures = [
    await send("POST", "/config", { providers: [{ ...providers[0], name: "new" }] }),
    await send("POST", "/webhooks", { name: "new", url: hookUrl, events: ["alert.opened"] }),
    await send("PUT", "/account/name", { name: "New" }, { cookie }),
  ];
  expect(failures.map(({ status }) => status)).toEqual([500, 500, 500]);
  await alterAll("DROP CONSTRAINT broken");

  // Every route, and every list as a file.
  const readings = await readEverything((path) => send("GET", path, undefined, { cookie }));
  for (const { path } of readings.filter(({ route, status }) => route.isList && status === 200)) {
    await send("GET", `${path.split("?")[0]}?format=csv`);
  }
  await send("GET", "/api/metrics", undefined, { authorization: `Bearer ${env.CRIVO_METRICS_TOKEN}` });
  const ours = { name: "ours", ids };
  const samples = { ...samplesFor(org), api_key, url: hookUrl, password: PLANTED.password };
  const isLast = ({ path }) => Number(ENDS_SOMETHING.test(path));
  for (const route of listRoutes(routes).toSorted((a, b) => isLast(a) - isLast(b))) {
    const [{ input }] = sampleInputs(route, { ours, theirs: ours }, samples);
    const path = route.path.replace(/\{(\w+)\}/g, (_, name) => input[name]);
    const rest = Object.fromEntries(Object.entries(input).filter(([name]) => !route.pathNames.includes(name)));
    if (route.method === "GET") await send("GET", `${path}?${new URLSearchParams(rest)}`, undefined, { cookie });
    else await send(route.method, path, rest, { cookie });
  }
  await send("GET", "/audit/export");

  // Doctor looks up the hosts of providers, so the walk must have stored no other.
  const storedProviders = await services.db.provider.findMany();
  for (const { settings } of storedProviders) expect(new URL(settings.base_url).hostname).toBe("127.0.0.1");

  // What an operator runs, as it works and as it fails.
  const file = join(makeFolder(), "crivo.backup");
  see("the backup's listing", await backUp(env, file, {}));
  const stored = gunzipSync(readFileSync(file)).toString();
  const wrong = { ...env, DATABASE_URL: `${url.href}_missing`, CRIVO_SECRET_KEY: PLANTED["fallback key"] };
  const malformed = { ...env, DATABASE_URL: `postgres://me:${url.password}@:port` };
  for (const settings of [env, wrong, malformed, { ...env, REDIS_URL: url.href }]) {
    see("doctor", await examineInstall(settings));
    see("restore", await restore(settings, file, {}).catch((error) => explainFailure(error).message));
  }

  const secrets = {
    ...PLANTED,
    // A contributor's own server may have one too short to search for.
    ...(url.password.length >= 12 && { "database password": url.password }),
    "API key": key,
    "webhook secret": webhook.secret,
    "session token": cookie.split("=")[1],
    "signing key": privateKeys[0],
  };
  expect([...new Set(leaksIn(seen, { ...secrets, "password hash": password_hash }))]).toEqual([]);
  expect(leaksIn([{ place: "the backup", text: stored }], secrets)).toEqual([]);

  // The search had something to search.
  const textOf = (pattern) => seen.flatMap(({ place, text }) => (pattern.test(place) ? text : [])).join();
  expect(textOf(/^GET \/evaluations\//)).toContain("Incorrect API key provided: [api_key]");
  expect(textOf(/format=csv/)).toContain("provider.updated");
  expect(textOf(/audit\/export/)).toContain("webhook.created");
  expect(textOf(/the log/)).toContain("a request failed");
  expect(textOf(/a webhook/)).toContain("alert.opened");
  expect(leaksIn([{ place: "the judge", text: JSON.stringify(echoed) }], secrets)).toEqual([
    "provider key in the judge",
  ]);
});
