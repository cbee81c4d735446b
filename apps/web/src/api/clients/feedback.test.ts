import { createApiKey, revokeApiKey } from "@crivo/services/governance/access/api-keys";
import { createFeedbackToken } from "@crivo/services/quality/feedback/feedback-tokens";
import { MAX_RECORDS_PER_TOKEN } from "@crivo/services/quality/feedback/send-feedback";
import { feedbackOf, thumbs } from "@crivo/services/testing/feedback";
import { HOUR_MS } from "@crivo/services/testing/fixtures";
import { useTestInstall } from "@crivo/services/testing/test-install";
import { expect, test } from "vitest";
import { createApi } from "../create-api.ts";
import { runWithClient } from "./testing/run-program.ts";
import { findDrift, serveApi } from "./testing/serve-api.ts";

const { newOrg } = await useTestInstall();

async function start() {
  const org = await newOrg();
  await org.apply({ evaluators: [thumbs(), thumbs({ name: "other" })] });
  return org;
}

test.each(["typescript", "python"])(
  "%s sends feedback and makes a token, and raises on a refusal",
  async (language) => {
    const org = await start();
    const { url, requests } = await serveApi(org);
    const { key } = await createApiKey(org.admin, { name: "agent", scopes: ["ingest"] });
    const source = {
      typescript: `
const crivo = new Crivo();
const about = { execution_id: "a", evaluator: "thumbs" };
const { token } = await crivo.createFeedbackToken(about);
const counts = await new Crivo({ apiKey: token }).addFeedback({ ...about, scores: { liked: false } });
show([counts, await crivo.addFeedback([{ ...about, scores: { liked: 9 } }]).catch((error) => error.code)]);`,
      python: `
crivo = Crivo()
about = {"execution_id": "a", "evaluator": "thumbs"}
token = crivo.create_feedback_token("a", "thumbs")["token"]
counts = Crivo(api_key=token).add_feedback({**about, "scores": {"liked": False}})
try: crivo.add_feedback([{**about, "scores": {"liked": 9}}])
except CrivoError as error: show([counts, error.code])`,
    };
    const { stdout, stderr } = await runWithClient(language, source, { CRIVO_URL: url, CRIVO_API_KEY: key });
    expect([stderr, JSON.parse(stdout)]).toEqual(["", [{ accepted: 1, duplicates: 0, waiting: 1 }, "invalid_input"]]);
    expect(await feedbackOf(org)).toMatchObject([{ scores: { liked: false }, from_browser: true }]);
    expect(requests.flatMap(findDrift)).toEqual([]);
  },
);

test("a token works from any site for its one run and evaluator, for a while, and for nothing else", async () => {
  const org = await start();
  const api = createApi(() => org.services);
  const owner = await org.key(["admin"]);
  const about = { execution_id: "a", evaluator: "thumbs" };
  const issue = async () => (await createFeedbackToken(owner, about)).token;
  const origin = { origin: "https://shop.example", "sec-fetch-site": "cross-site" };
  const call = (token: string, method: string, path: string, body?: object) =>
    api.request(`/api/v1/${path}`, {
      method,
      headers: { ...origin, authorization: `Bearer ${token}`, "content-type": "application/json" },
      body: body && JSON.stringify(body),
    });
  const one = (liked: boolean, more = {}) => ({ ...about, scores: { liked }, ...more });
  const send = async (token: string, ...feedback: object[]) =>
    (await call(token, "POST", "feedback", { feedback })).status;
  const token = await issue();

  const preflight = await api.request("/api/v1/feedback", { method: "OPTIONS", headers: origin });
  const sent = await call(token, "POST", "feedback", { feedback: [one(false)] });
  for (const { ok, headers } of [preflight, sent])
    expect([ok, headers.get("access-control-allow-origin"), headers.get("access-control-allow-credentials")]).toEqual([
      true,
      "*",
      null,
    ]);
  for (const [method, path, body] of [
    ["GET", "feedback"],
    ["GET", "auth/me"],
    ["POST", "feedback/tokens", about],
    ["POST", "executions", { executions: [] }],
  ] as const) {
    const { status, headers } = await call(token, method, path, body);
    expect([path, status, headers.get("access-control-allow-origin")]).toEqual([path, 401, null]);
  }
  for (const other of [
    { execution_id: "b" },
    { evaluator: "other" },
    { execution_id: undefined, conversation_id: "a" },
  ])
    expect(await send(token, one(true, other))).toBe(403);
  expect(await send(token.slice(0, -4), one(true))).toBe(401);

  const changes = Array.from({ length: MAX_RECORDS_PER_TOKEN - 1 }, (_, index) => one(index % 2 === 0));
  expect([await send(token, ...changes), await send(token, one(false))]).toEqual([200, 403]);

  org.advanceClock(HOUR_MS);
  const fresh = await issue();
  expect([await send(token, one(true)), await send(fresh, one(false))]).toEqual([401, 200]);
  await revokeApiKey(org.admin, { id: owner.actor.id });
  expect(await send(fresh, one(true))).toBe(401);
});
