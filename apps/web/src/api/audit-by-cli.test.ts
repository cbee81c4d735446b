import { createHash, createPublicKey, verify } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createCheckpoint } from "@crivo/services/evidence/audit-log/checkpoints";
import { createApiKey } from "@crivo/services/governance/access/api-keys";
import { readAuditExport } from "@crivo/services/testing/audit-log";
import { GOVERNED, runs } from "@crivo/services/testing/fixtures";
import { useTestInstall } from "@crivo/services/testing/test-install";
import { expect, test } from "vitest";
import { makeFolder, runCli } from "../../../cli/src/testing/run-cli.ts";
import { listenFor } from "./testing/listen-for.ts";

const { newOrg } = await useTestInstall();

async function withJudgments() {
  const org = await newOrg();
  await org.apply(GOVERNED);
  await org.judged(runs(2, "v1", "score:1"));
  await org.gate("v1");
  return org;
}

test("an export verifies with no server against a checkpoint from before the key was rotated", async () => {
  const org = await withJudgments();
  const { key } = await createApiKey(org.admin, { name: "audit", scopes: ["admin"] });
  const env = { CRIVO_URL: await listenFor(org), CRIVO_API_KEY: key };
  const folder = makeFolder();
  const [log, kept, edited] = ["log.jsonl", "kept.jsonl", "edited.jsonl"].map((name) => join(folder, name));

  writeFileSync(kept, (await runCli(["audit", "checkpoint"], env)).stdout);
  expect((await runCli(["audit", "rotate-key"], env)).code).toBe(0);
  expect((await runCli(["audit", "export", "--out", log], env)).code).toBe(0);
  writeFileSync(edited, readFileSync(log, "utf8").replace('"solved":1', '"solved":5'));

  const offline = (...args) => runCli(["audit", "verify", ...args]);
  expect(await offline(log, "--checkpoint", kept)).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/^Verified\n.*with 3 sealed records: unchanged.*Not proven\n.*newer than/s),
  });
  expect(await offline(log)).toMatchObject({ code: 2, stdout: expect.stringMatching(/^Not verified.*Not proven/s) });
  const failed = await offline(edited, "--checkpoint", kept, "--json");
  expect([failed.code, JSON.parse(failed.stdout).fault.code]).toEqual([1, "record_changed"]);
});

test("a promotion's bundle and statement are saved after an erasure, and verify with no server", async () => {
  const org = await newOrg();
  await org.apply(GOVERNED);
  await org.judged([...runs(9, "v1"), ...runs(1, "v1", "score:5", { metadata: { user: "a=b" } })]);
  const { decision_id } = await org.promote("v1");
  const { key } = await createApiKey(org.admin, { name: "audit", scopes: ["admin"] });
  const env = { CRIVO_URL: await listenFor(org), CRIVO_API_KEY: key };
  const folder = makeFolder();
  const [bundle, statement, pem] = ["bundle.json", "statement.json", "key.pem"].map((name) => join(folder, name));

  const erase = (...args) => runCli(["erase", "--metadata", "user=a=b", ...args], env);
  expect((await erase("--dry-run")).stdout).toContain("Would erase the content of 1 execution.");
  expect((await erase("--reason", "Ticket 17")).stdout).toContain("Erased the content of 1 execution.");
  expect((await runCli(["audit", "bundle", decision_id, "--out", bundle], env)).code).toBe(0);
  writeFileSync(statement, (await runCli(["audit", "statement", decision_id], env)).stdout);
  const saved = JSON.parse(readFileSync(bundle, "utf8"));
  writeFileSync(pem, saved.keys[0].public_key);

  for (const file of [bundle, statement])
    expect(await runCli(["audit", "verify", file, "--key", pem])).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(
        /^PASSED: support v1 to staging.*at most 3\d% of v1.s runs\. The judge is unchecked.*the gate passed it.*Not proven/s,
      ),
    });
  saved.evidence.judgments[0].scores.solved = 1;
  writeFileSync(bundle, JSON.stringify(saved));
  expect(await runCli(["audit", "verify", bundle, "--key", pem])).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/^Verification failed\ndigest: .*"judgments".*\nbreach: /s),
  });
});

test("the formats are those of docs/audit.md: a verifier that shares no code with Crivo accepts an export", async () => {
  const org = await withJudgments();
  const { file } = await createCheckpoint(org.admin, {});
  const [, ...lines] = await readAuditExport(org.admin);

  const sha256 = (data) => createHash("sha256").update(data).digest("hex");
  const canonical = (value) => {
    if (value === null || typeof value !== "object") return JSON.stringify(value);
    if (Array.isArray(value)) return `[${value.map(canonical)}]`;
    const names = Object.keys(value).sort();
    return `{${names.map((name) => `${JSON.stringify(name)}:${canonical(value[name])}`)}}`;
  };
  const entries = lines.filter(({ type }) => type === "entry");
  const hash = entries.reduce(
    (previous, { entry }, index) => sha256(`${index + 1}:${previous}:${sha256(canonical(entry))}`),
    "0".repeat(64),
  );
  const digests = lines.filter(({ type }) => type === "record").map(({ record }) => sha256(canonical(record)));
  expect(entries.at(-1).entry.after).toEqual({
    records: 3,
    judgments: 2,
    decisions: 1,
    digest: sha256(digests.join("")),
  });

  const payload = Buffer.from(file.envelope.payload, "base64");
  const [{ keyid, sig }] = file.envelope.signatures;
  const signed = `DSSEv1 28 application/vnd.in-toto+json ${payload.length} ${payload}`;
  expect(verify(null, Buffer.from(signed), file.key.public_key, Buffer.from(sig, "base64"))).toBe(true);
  expect(keyid).toBe(sha256(createPublicKey(file.key.public_key).export({ type: "spki", format: "der" })));
  expect(JSON.parse(payload.toString())).toEqual({
    _type: "https://in-toto.io/Statement/v1",
    subject: [{ name: "audit-log", digest: { sha256: hash } }],
    predicateType: "urn:crivo:audit-checkpoint:v1",
    predicate: {
      erasable_entries: 0,
      organization: org.orgId,
      sequence: entries.length,
      created_at: expect.any(String),
    },
  });
});
