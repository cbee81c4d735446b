// `pnpm freeze N` runs this. It writes compatibility/format-N, which later releases are tested against.
import { createWriteStream, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { hashPassword } from "@crivo/services/governance/access/passwords";
import { writeBackup } from "@crivo/services/operate/backup/write-backup";
import { answerByOutput } from "@crivo/services/testing/fixtures";
import { MIGRATIONS_DIR } from "@crivo/services/testing/test-database";
import { testSettings, useTestInstall } from "@crivo/services/testing/test-install";
import { expect, test } from "vitest";
import manifest from "../../../../../package.json" with { type: "json" };
import { distilRationales } from "../../../../../packages/judges/src/stand-in/distil-rationales.ts";
import { listRoutes } from "../route.ts";
import { routes } from "../routes.ts";
import { COMPATIBILITY_DIR, type Fixture, openFixtureApi } from "./frozen-formats.ts";
import { countRecords, readEverything } from "./read-everything.ts";
import { makeSampleHistory, SAMPLE_VERSIONS } from "./sample-history.ts";

/** Long past, so that a test that leans on the real date fails on its first day rather than some day. */
const BEGINNING = Date.parse("2025-01-15T12:00:00Z");
const PASSWORD = "a password for the fixture";

const { databaseUrl, newOrg } = await useTestInstall();

test("freeze", async () => {
  expect(process.env.CRIVO_FORMAT, "the format's number, as in `pnpm freeze 1`").toMatch(/^\d+$/);
  const org = await newOrg({ answer: (request) => distilRationales(request.prompt) ?? answerByOutput(request) });
  org.advanceClock(BEGINNING - Date.now());
  const { apiKey, decisionId, paths } = await makeSampleHistory(org);
  const { email } = await org.services.db.user.update({
    where: { id: org.admin.actor.id as string },
    data: { password_hash: await hashPassword(PASSWORD) },
  });

  const now = org.services.now();
  const credentials = { secret_key: testSettings(databaseUrl).secretKey, api_key: apiKey, email, password: PASSWORD };
  const { get, post, askGate } = await openFixtureApi({ ...org.services, now: () => now }, credentials);
  const gate = await askGate(SAMPLE_VERSIONS);
  const checkpoint = (await (await post("/audit/checkpoints")).json()).file;
  const records = countRecords(await readEverything(get, paths));
  const unread = listRoutes(routes).filter(({ method, path }) => method === "GET" && !(path in records));
  expect(
    unread.map(({ path }) => path),
    "give these something to read in sample-history.ts",
  ).toEqual([]);

  const folder = join(COMPATIBILITY_DIR, `format-${process.env.CRIVO_FORMAT}`);
  const save = (name: string, content: string | Buffer): void => writeFileSync(join(folder, name), content);
  const download = async (path: string): Promise<Buffer> => gzipSync(await (await get(path)).text(), { level: 9 });
  const fixture: Fixture = { now: now.toISOString(), credentials, paths, gate, records };
  mkdirSync(folder, { recursive: true });
  save("fixture.json", `${JSON.stringify(fixture, null, 2)}\n`);
  save("checkpoint.json", `${JSON.stringify(checkpoint, null, 2)}\n`);
  save("audit.jsonl.gz", await download("/audit/export"));
  save("bundle.json.gz", await download(`/gate/decisions/${decisionId}/bundle`));
  save("openapi.json.gz", await download("/openapi.json"));
  const source = { databaseUrl, migrationsDir: MIGRATIONS_DIR, release: manifest.version };
  await writeBackup(source, createWriteStream(join(folder, "crivo.backup")));
});
