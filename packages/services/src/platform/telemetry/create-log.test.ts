import { Decimal } from "decimal.js";
import pg from "pg";
import { expect, onTestFinished, test } from "vitest";
import { z } from "zod";
import { useTestInstall } from "#testing/test-install";
import { createLog } from "./create-log.ts";

const { services, databaseUrl } = await useTestInstall();
const { db } = services;
const SECRET = "hunter2";

async function queryDirectly(text) {
  const client = new pg.Client(databaseUrl);
  await client.connect();
  onTestFinished(() => client.end());
  await client.query(text, [SECRET]);
}

const nullHolder = "INSERT INTO leases (name, holder, expires_at) VALUES ($1, NULL, now())";

test.each([
  ["a cast in SQL", () => db.$queryRaw`SELECT ${SECRET}::text::uuid`, '"code":"22P02"'],
  ["the driver alone", () => queryDirectly(nullHolder), "violates not-null constraint"],
  ["a model's query", () => db.lease.findMany({ where: { holder: SECRET } }), "invalid input syntax for type uuid"],
  ["Prisma's validation", () => db.lease.create({ data: { name: SECRET } }), "PrismaClientValidationError"],
  ["zod", () => z.strictObject({}).parse({ [SECRET]: 1 }), "ZodError"],
  ["JSON.parse", () => JSON.parse(SECRET), "SyntaxError"],
  ["BigInt", () => BigInt(SECRET), "SyntaxError"],
  ["a decimal", () => new Decimal(SECRET), '"type":"Error"'],
  ["a URL", () => new URL(SECRET), "ERR_INVALID_URL"],
  ["a header", () => new Headers({ authorization: `${SECRET}\n    at ${SECRET}` }), "Headers.append"],
  ["a cause", () => Promise.reject(new Error("it failed", { cause: new Error(`got "${SECRET}"`) })), "it failed"],
  ["a command", () => Promise.reject(Object.assign(new Error("WRONGPASS"), { command: [SECRET] })), "WRONGPASS"],
  ["a thrown text", () => Promise.reject(SECRET), '"type":"string"'],
])("an error from %s is logged with its kind and without the value that it quotes", async (_, fail, kept) => {
  const error = await Promise.resolve()
    .then(fail)
    .catch((thrown) => thrown);
  expect(`${error}${JSON.stringify(error)}${error.cause}`).toContain(SECRET);

  let line = "";
  createLog("info", "test", { write: (text) => (line += text) }).error({ err: error }, "it went wrong");
  expect(line).toContain(kept);
  expect(line).not.toContain(SECRET);
  if (error instanceof Error) expect(JSON.parse(line).err.stack.length).toBeGreaterThan(0);
});
