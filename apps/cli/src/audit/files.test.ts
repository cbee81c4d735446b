import { generateKeyPairSync } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { CHAIN_START, hashLink } from "@crivo/core/evidence/chain";
import { stateCheckpoint } from "@crivo/core/evidence/checkpoint";
import { signEnvelope } from "@crivo/core/evidence/envelope";
import { keyIdOf } from "@crivo/core/evidence/keys";
import { digestOf } from "@crivo/core/values/digest";
import { expect, test } from "vitest";
import { createClient } from "../client/client.ts";
import { makeFolder, toJsonLines } from "../testing/run-cli.ts";
import { startScriptedServer } from "../testing/scripted-server.ts";
import { downloadExport } from "./download-export.ts";
import { readTrust } from "./read-trust.ts";
import { verifyFile } from "./verify-file.ts";

const { publicKey, privateKey } = generateKeyPairSync("ed25519", {
  publicKeyEncoding: { type: "spki", format: "pem" },
  privateKeyEncoding: { type: "pkcs8", format: "pem" },
});
const key = { id: keyIdOf(publicKey), public_key: publicKey };
// Longer than one read of a file, and with characters that a read can split.
const entry = { organization: "ours", subject: "ação\u2028".repeat(20_000) };
const hash = hashLink(1, CHAIN_START, digestOf(entry));
const claim = { organization: "ours", sequence: 1, hash, created_at: "2026-01-01T00:00:00.000Z" };
const envelope = signEnvelope(stateCheckpoint(claim), { id: key.id, privateKey });
const checkpoint = { format: "crivo-audit-checkpoint", version: 1, key, envelope };
const LINES = [
  { format: "crivo-audit-export", version: 1, organization: "ours", keys: [key] },
  { type: "entry", sequence: 1, hash, entry },
  { type: "end", entries: 1, waiting: 0, stray: null },
];
const CLEAN = { log: toJsonLines(LINES), kept: toJsonLines([checkpoint]), keys: publicKey };

async function verify(files) {
  const folder = makeFolder({ ...CLEAN, ...files });
  return verifyFile(join(folder, "log"), await readTrust([join(folder, "kept")], [join(folder, "keys")]));
}

test("files that were mailed, indented or joined verify as clean ones do", async () => {
  const onWindows = (text) => `\uFEFF${text.replaceAll("\n", "\r\n\r\n")}`;
  const expected = await verify({});
  expect(expected.verdict).toBe("pass");
  for (const files of [
    { log: onWindows(CLEAN.log), kept: onWindows(CLEAN.kept), keys: onWindows(CLEAN.keys) },
    { log: CLEAN.log.trimEnd(), kept: JSON.stringify(checkpoint, null, 2), keys: CLEAN.keys.replace(/^/gm, "  ") },
    { kept: CLEAN.kept + onWindows(CLEAN.kept) },
    { kept: onWindows(JSON.stringify(checkpoint, null, 2)).repeat(2) },
    { kept: `${JSON.stringify(checkpoint, null, 2)}\n${CLEAN.kept}` },
    { kept: CLEAN.kept.trimEnd().repeat(2) },
  ])
    expect(await verify(files)).toEqual(expected);
});

test.each([
  [{ kept: "" }, "kept is empty"],
  [{ kept: `${CLEAN.kept}{"format":` }, "kept is neither JSON nor JSON Lines"],
  [{ kept: JSON.stringify({ ...checkpoint, version: 2 }) }, "record 1 is not a checkpoint (version: must be 1"],
  [{ keys: privateKey }, "keys must hold Ed25519 public keys"],
  [{ log: CLEAN.kept }, "log is a checkpoint"],
  [{ log: CLEAN.log.replace('"version":1', '"version":2') }, "log is an export of version 2"],
  [{ log: toJsonLines([entry]) }, "log does not begin as"],
  [{ log: "" }, "log does not begin as"],
  [{ log: Buffer.from(`\uFEFF${CLEAN.log}`, "utf16le") }, "log: is not UTF-8"],
])("a file of the wrong kind is refused with its cause, and gets no verdict: %#", async (files, cause) => {
  await expect(verify(files)).rejects.toMatchObject({ code: "bad_input", message: expect.stringContaining(cause) });
});

test("an export that breaks off does not replace the earlier one", async () => {
  const server = await startScriptedServer(() => ({ body: toJsonLines(LINES.slice(0, -1)) }));
  const folder = makeFolder({ log: "earlier" });

  await expect(downloadExport(createClient(server.url, "key"), join(folder, "log"))).rejects.toThrow("broke off");
  expect([readdirSync(folder), readFileSync(join(folder, "log"), "utf8")]).toEqual([["log"], "earlier"]);
});
