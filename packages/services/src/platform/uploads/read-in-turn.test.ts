import { setTimeout as sleep } from "node:timers/promises";
import { Translation } from "@crivo/core/files/formats/translation";
import { readExecutions } from "@crivo/core/files/read-executions";
import { expect, test } from "vitest";
import { MAX_WAITING_UPLOADS, readInTurn, UPLOAD_LIMITS } from "./read-in-turn.ts";

const HELD = Buffer.from('{"id":"r","run_type":"chain","start_time":"2026-01-01T10:00:00","inputs":{"q":"Hi"}}\n');
const STREAMED = Buffer.from('{"id":"r","agent":"support","input":"Hi"}\n');

/** `afterwards` keeps the turn. */
function upload(orgId, chunks, afterwards = async () => {}, signal = new AbortController().signal) {
  return readInTurn(orgId, { signal }, async (wholeReads) => {
    const translation = new Translation({ wholeReads });
    const records = await Array.fromAsync(readExecutions(chunks, "", {}, { translation }));
    await afterwards();
    return records.map((one) => (one.ok ? one.value.input : one.issues[0].message)).join();
  });
}

test("files that are read whole take turns, and few of one organization may wait", async () => {
  const [begun, done] = [Promise.withResolvers<void>(), Promise.withResolvers<void>()];
  const first = upload("a", [HELD], () => {
    begun.resolve();
    return done.promise;
  });
  await begun.promise;
  let read = 0;
  const count = async () => void read++;
  const gone = new AbortController();
  const abandoned = upload("a", [HELD], count, gone.signal).catch(({ name }) => name);
  const waiting = Array.from({ length: MAX_WAITING_UPLOADS - 1 }, () => upload("a", [HELD], count));
  const another = upload("b", [HELD], count);
  await sleep(20);

  await expect(upload("a", [HELD])).rejects.toMatchObject({ code: "too_many_requests", retryAfterSeconds: 5 });
  await expect(upload("a", [Buffer.from("PK\x03\x04")])).rejects.toMatchObject({ code: "too_many_requests" });
  expect(await upload("a", [STREAMED])).toBe("Hi");
  expect(read).toBe(0);

  gone.abort();
  done.resolve();
  expect(await Promise.all([first, abandoned, ...waiting, another])).toEqual([
    "Hi",
    "AbortError",
    "Hi",
    "Hi",
    "Hi",
    "Hi",
  ]);
});

test("a slow sender keeps nobody waiting", async () => {
  const rest = Promise.withResolvers<Buffer>();
  async function* slowly() {
    yield Buffer.concat(Array(2000).fill(HELD));
    yield await rest.promise;
  }
  const slow = upload("a", slowly());
  await sleep(20);
  expect(await upload("a", [HELD])).toBe("Hi");
  rest.resolve(HELD);
  expect(await slow).toBe("Hi");
});

test("an upload has the lower limit", async () => {
  const chunks = [Buffer.concat(Array(2000).fill(HELD)), Buffer.alloc(UPLOAD_LIMITS.maxHeldBytes, " ")];
  expect(await upload("a", chunks)).toContain("32 MiB");
});
