import { generateKeyPairSync } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { readStatement, signEnvelope } from "@crivo/core/evidence/envelope";
import { keyIdOf } from "@crivo/core/evidence/keys";
import { expect, test } from "vitest";
import { makeFolder } from "../testing/run-cli.ts";
import { readTrust } from "./read-trust.ts";
import { verifyFile } from "./verify-file.ts";

const fixture = (name) =>
  JSON.parse(
    readFileSync(
      new URL(`../../../../packages/core/src/bundles/fixtures/rules-1/${name}.json`, import.meta.url),
      "utf8",
    ),
  );
const bundle = fixture("promotion");
const [key] = bundle.keys;

async function verify(content, { ids = [key.id], pem = undefined, kept = undefined } = {}) {
  const file = typeof content === "string" ? content : JSON.stringify(content);
  const folder = makeFolder({ file, pem: pem ?? "", kept: JSON.stringify(kept ?? null) });
  const trust = await readTrust(kept ? [join(folder, "kept")] : [], pem ? [join(folder, "pem")] : ids);
  return verifyFile(join(folder, "file"), trust);
}

test("a bundle passes only under a key that the verifier holds, so signing a forgery afresh gains nothing", async () => {
  const { publicKey, privateKey } = generateKeyPairSync("ed25519", {
    publicKeyEncoding: { type: "spki", format: "pem" },
    privateKeyEncoding: { type: "pkcs8", format: "pem" },
  });
  const id = keyIdOf(publicKey);
  const envelope = signEnvelope(readStatement(bundle.envelope), { id, privateKey });
  const forged = { ...bundle, keys: [key, { id, public_key: publicKey }], envelope };
  const kept = { format: "crivo-audit-checkpoint", version: 1, key, envelope: bundle.envelope };

  for (const trust of [{}, { pem: key.public_key }, { ids: [], kept }]) {
    expect(await verify(bundle, trust)).toMatchObject({ verdict: "pass", decision: { outcome: "passed" } });
    expect(await verify(forged, trust)).toMatchObject({
      verdict: "fail",
      fault: { code: "signature" },
      decision: null,
    });
  }
  expect(await verify(bundle, { ids: [id], kept })).toMatchObject({ verdict: "fail" });
  expect(await verify(forged, { ids: [] })).toMatchObject({ verdict: "inconclusive", decision: null });
});

test("an override verifies, and is named as one first", async () => {
  const override = fixture("override");
  const { verdict, proven, decision } = await verify(override, { ids: [override.keys[0].id] });
  expect([verdict, proven[0], decision.outcome]).toEqual(["pass", expect.stringContaining("OVERRIDE"), "overridden"]);
});

test("a bundle that was indented and saved on Windows verifies as a clean one does", async () => {
  expect(await verify(`\uFEFF${JSON.stringify(bundle, null, 2).replaceAll("\n", "\r\n")}`)).toEqual(
    await verify(bundle),
  );
});

test.each([
  [{ ...bundle, version: 2 }, "is a bundle of version 2"],
  [JSON.stringify(bundle).slice(0, -9), "no whole evidence bundle"],
  [`${JSON.stringify(bundle)}\n{}`, "more than one JSON value"],
  [bundle.envelope, "carries no public key"],
])("a decision's file that can't be checked is refused with its cause: %#", async (content, cause) => {
  await expect(verify(content)).rejects.toThrow(cause);
});
