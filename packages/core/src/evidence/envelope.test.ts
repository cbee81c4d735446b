import { generateKeyPairSync } from "node:crypto";
import { expect, test } from "vitest";
import { encodeForSigning, signEnvelope, verifyEnvelope } from "./envelope.ts";
import { keyIdOf, publicKeySchema } from "./keys.ts";
import { makeStatement } from "./statement.ts";

function newKey() {
  const { publicKey, privateKey } = generateKeyPairSync("ed25519", {
    publicKeyEncoding: { type: "spki", format: "pem" },
    privateKeyEncoding: { type: "pkcs8", format: "pem" },
  });
  return { id: keyIdOf(publicKey), public_key: publicKey, privateKey };
}

const statement = makeStatement([{ name: "a", digest: { sha256: "0".repeat(64) } }], "urn:crivo:test:v1", { é: "ü" });
const [key, other] = [newKey(), newKey()];

test("encodes the example of the DSSE protocol, and counts bytes", () => {
  expect(encodeForSigning("http://example.com/HelloWorld", Buffer.from("hello world")).toString()).toBe(
    "DSSEv1 29 http://example.com/HelloWorld 11 hello world",
  );
  expect(encodeForSigning("é", Buffer.from("€")).toString()).toBe("DSSEv1 2 é 3 €");
});

test("gives the statement back only to those who trust its signer", () => {
  const envelope = signEnvelope(statement, key);
  expect(verifyEnvelope(envelope, [other, key])).toEqual({ ok: true, statement, keyId: key.id });
  expect(verifyEnvelope(envelope, [other])).toEqual({
    ok: false,
    problem: { key: "envelope.untrusted", params: { key: key.id } },
  });
  expect(verifyEnvelope(envelope, []).ok).toBe(false);
});

test("refuses a changed payload, a cut signature and a signature under another's name", () => {
  const envelope = signEnvelope(statement, key);
  const changed = [
    { ...envelope, payload: signEnvelope({ ...statement, predicate: {} }, key).payload },
    { ...envelope, signatures: [{ keyid: key.id, sig: envelope.signatures[0].sig.slice(8) }] },
    signEnvelope(statement, { id: key.id, privateKey: other.privateKey }),
  ];
  for (const one of changed)
    expect(verifyEnvelope(one, [key, other])).toEqual({ ok: false, problem: { key: "envelope.bad_signature" } });
});

test("refuses a key that carries another key's id", () => {
  expect(publicKeySchema.safeParse(key).success).toBe(true);
  expect(publicKeySchema.safeParse({ id: key.id, public_key: other.public_key }).success).toBe(false);
  expect(publicKeySchema.safeParse({ id: key.id, public_key: "text" }).success).toBe(false);
});
