import { providerSettingsSchema } from "@crivo/core/providers/provider";
import { afterEach, describe, expect, test, vi } from "vitest";
import { API_KEY, connectTo, defineJudge, MESSAGES, useStandIn, verdictOf } from "../testing/fixtures.ts";
import { createJudgeClient } from "./create-judge-client.ts";

const prices = { "my-model": { input: 2, cached_input: 0.5, cache_write: 4, output: 10 } };

afterEach(() => vi.unstubAllEnvs());

describe.each(["openai", "anthropic"])("%s", (type) => {
  async function callWith(reply, settings = {}, definition = defineJudge(), apiKey = API_KEY) {
    const standIn = await useStandIn(() => reply);
    const call = await connectTo(type, standIn.url, { prices, ...settings }, apiKey).call(definition, MESSAGES);
    expect(standIn.requests).toHaveLength(1);
    return { call, request: standIn.requests[0] };
  }

  test("a call keeps the verdict, what was sent, who answered, the tokens and the cost", async () => {
    const usage = { input_tokens: 1000, cached_input_tokens: 700, cache_write_tokens: 100, output_tokens: 100 };
    const text = ` ${verdictOf(4)}\n`;
    const { call, request } = await callWith({ text, usage, model: "my-model-0613" });
    const { messages: _messages, system: _system, ...parameters } = request.body;
    expect(request.prompt).toBe("Judge this.\nThe answer.");
    expect(request.headers.authorization ?? request.headers["x-api-key"]).toContain(API_KEY);
    expect(call).toEqual({
      outcome: { kind: "verdict", verdict: { scores: { solved: 4 }, rationale: "Because.", confidence: null } },
      parameters,
      rawVerdict: text,
      answeringModel: "my-model-0613",
      requestId: "stand-in-1",
      usage,
      prices: { input: "2", cached_input: "0.5", cache_write: "4", output: "10" },
      costUsd: "0.00215",
      latencyMs: expect.any(Number),
    });
  });

  test.each([
    [{ text: "Looks right." }, "no_verdict"],
    [{ text: verdictOf(5), cut: true }, "cut_off"],
    [{ text: verdictOf(5), refusal: "I can't." }, "refusal"],
  ])("%j is invalid, kept and paid for", async (reply, code) => {
    const { call } = await callWith(reply);
    expect(call).toMatchObject({ outcome: { kind: "invalid", code }, rawVerdict: reply.text, costUsd: "0.003" });
  });

  test.each([
    ["no prices", {}, { prices: {} }],
    ["no usage", { usage: null }, {}],
    ["a usage of zeros", { usage: { input_tokens: 0, output_tokens: 0 } }, {}],
    ["more tokens cached than sent", { usage: { cached_input_tokens: 2000 } }, {}],
  ])("with %s the cost is unknown, not zero", async (_name, reply, settings) => {
    const { call } = await callWith({ text: verdictOf(4), ...reply }, settings);
    expect(call).toMatchObject({ outcome: { kind: "verdict" }, costUsd: null });
  });

  test("an echoed key is kept nowhere, in any spelling of JSON's, and a key that may be a word changes no verdict", async () => {
    const key = 'a/long+key/with"a.quote';
    const text = JSON.stringify({ rationale: `Sent ${key}`, scores: { solved: 4 } });
    for (const spelt of [text, text.replaceAll("/", "\\/")]) {
      const reply = { text: spelt, model: key, headers: { "x-request-id": key, "request-id": key } };
      const { call } = await callWith(reply, {}, defineJudge(), key);
      expect(call).toMatchObject({ answeringModel: "[api_key]", requestId: "[api_key]" });
      expect(call.outcome.verdict).toMatchObject({ rationale: "Sent [api_key]", scores: { solved: 4 } });
      expect(JSON.stringify(call)).not.toContain("long+key");
    }
    expect((await callWith(verdictOf(4), {}, defineJudge(), "solved")).call.rawVerdict).toBe(verdictOf(4));
  });

  test("a schema is asked for unless the provider turns that off, and nothing unset is sent", async () => {
    const asked = await callWith(verdictOf(4));
    const { response_format, output_config } = asked.request.body;
    expect((response_format?.json_schema ?? output_config.format).schema.required).toContain("scores");
    const plain = await callWith(verdictOf(4), { structured_output: "none" });
    expect(plain.call.parameters).toEqual({ model: "my-model", ...(type === "anthropic" && { max_tokens: 8192 }) });
  });

  test("parameters go by the API's own names", async () => {
    const parameters = { temperature: 0, seed: 7, max_output_tokens: 64_000, reasoning_effort: "low" };
    const { request } = await callWith(verdictOf(4), {}, defineJudge({ parameters }));
    const own = type === "openai" ? { seed: 7, reasoning_effort: "low" } : { output_config: { effort: "low" } };
    expect(request.body).toMatchObject({ temperature: 0, max_tokens: 64_000, ...own });
  });

  test("a server without a key gets none, and nothing from the environment", async () => {
    for (const name of ["API_KEY", "ADMIN_KEY", "AUTH_TOKEN", "ORG_ID", "PROJECT_ID"]) {
      vi.stubEnv(`${type.toUpperCase()}_${name}`, "from-the-environment");
    }
    vi.stubEnv(`${type.toUpperCase()}_CUSTOM_HEADERS`, "x-extra: from-the-environment");
    const { call, request } = await callWith(verdictOf(4), {}, defineJudge(), null);
    expect(call.outcome.kind).toBe("verdict");
    expect(JSON.stringify(request.headers)).not.toMatch(/from-the-environment|authorization|x-api-key/);
  });
});

describe("by host", () => {
  /** The provider is set up for `base_url`, but its fetch goes to the stand-in. */
  async function callAs(settings) {
    const standIn = await useStandIn(() => ({ text: verdictOf(4), model: "gpt-4o-2024-08-06" }));
    const client = createJudgeClient({
      settings: providerSettingsSchema.parse({ type: "openai", ...settings }),
      apiKey: API_KEY,
      fetch: (_url, init) => fetch(`${standIn.url}/v1/chat/completions`, init),
    });
    return client.call(defineJudge({ model: "gpt-4o", parameters: { max_output_tokens: 50 } }), MESSAGES);
  }

  test("OpenAI itself is told not to store, gets the new cap field and is priced from its list", async () => {
    const call = await callAs({});
    expect(call).toMatchObject({ parameters: { store: false, max_completion_tokens: 50 }, costUsd: "0.0035" });
  });

  test("a compatible server gets neither, unless its provider names the field", async () => {
    const base_url = "https://models.example.com/v1";
    const call = await callAs({ base_url });
    expect(Object.keys(call.parameters)).toEqual(["model", "max_tokens", "response_format"]);
    expect(call.costUsd).toBeNull();
    const named = await callAs({ base_url, max_tokens_field: "max_completion_tokens" });
    expect(Object.keys(named.parameters)).toEqual(["model", "max_completion_tokens", "response_format"]);
  });
});
