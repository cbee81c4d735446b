import { expect, test } from "vitest";
import { z } from "zod";
import { startScriptedServer } from "../testing/scripted-server.ts";
import { createClient } from "./client.ts";

const BUSY = { status: 503, body: { code: "unavailable", title: "Busy" } };
const PAST_RATE = { status: 429, headers: { "retry-after": "1" }, body: { code: "too_many_requests", title: "Slow" } };

async function post(answers, options) {
  const { url, requests } = await startScriptedServer(() => answers.shift() ?? { body: { id: "done" } });
  const sent = createClient(url, "key").post("things", {}, z.object({ id: z.string() }), options);
  return { outcome: await sent.catch((error) => error), keys: requests.map(({ key }) => key) };
}

test("every try of a request has the same Idempotency-Key, and waits as long as the server asks", async () => {
  const startedAt = Date.now();
  const { outcome, keys } = await post([{ ...BUSY, headers: { "retry-after": "1" } }], { retry: true });
  expect([outcome, keys]).toEqual([{ id: "done" }, [expect.any(String), keys[0]]]);
  expect(Date.now() - startedAt).toBeGreaterThanOrEqual(1000);
});

test("a request that must not be repeated is sent again only past the rate limit", async () => {
  const { outcome, keys } = await post([PAST_RATE, BUSY]);
  expect(outcome).toMatchObject({ code: "unavailable", status: 503 });
  expect(keys).toHaveLength(2);
});

test("a rate limit of over a minute is not waited out", async () => {
  const { outcome } = await post([{ ...PAST_RATE, headers: { "retry-after": "3600" } }]);
  expect(outcome).toMatchObject({ code: "too_many_requests" });
});

test("a reply keeps the digits that a double would round", async () => {
  const { url } = await startScriptedServer(() => ({ body: '{"n":12345678901234567890}' }));
  expect(JSON.stringify(await createClient(url, "key").get("things", z.unknown()))).toBe('{"n":12345678901234567890}');
});
