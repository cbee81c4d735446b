import { sign, verify } from "node:crypto";
import { z } from "zod";
import { canonicalJson, tryParseJson } from "../values/json.ts";
import { type Phrase, phrase } from "../wording/phrase.ts";
import type { PublicKey } from "./keys.ts";
import { type Statement, statementSchema } from "./statement.ts";

const PAYLOAD_TYPE = "application/vnd.in-toto+json";

/** A DSSE envelope around an in-toto statement. */
export const envelopeSchema = z.object({
  payloadType: z.literal(PAYLOAD_TYPE),
  payload: z.string(),
  signatures: z.array(z.object({ keyid: z.string(), sig: z.string() })).min(1),
});
export type Envelope = z.output<typeof envelopeSchema>;

export type OpenedEnvelope = { ok: true; statement: Statement; keyId: string } | { ok: false; problem: Phrase };

/** DSSE's pre-authentication encoding: the bytes that are signed. */
export function encodeForSigning(payloadType: string, payload: Buffer): Buffer {
  const head = `DSSEv1 ${Buffer.byteLength(payloadType)} ${payloadType} ${payload.length} `;
  return Buffer.concat([Buffer.from(head), payload]);
}

/** Ed25519 uses no randomness, so one statement and key always give one envelope. */
export function signEnvelope(statement: Statement, key: { id: string; privateKey: string }): Envelope {
  const payload = Buffer.from(canonicalJson(statement));
  const signature = sign(null, encodeForSigning(PAYLOAD_TYPE, payload), key.privateKey);
  return {
    payloadType: PAYLOAD_TYPE,
    payload: payload.toString("base64"),
    signatures: [{ keyid: key.id, sig: signature.toString("base64") }],
  };
}

/** The statement, if one of `keys` signed it. `problem` continues a sentence about the envelope. */
export function verifyEnvelope(envelope: Envelope, keys: readonly PublicKey[]): OpenedEnvelope {
  const signed = encodeForSigning(envelope.payloadType, Buffer.from(envelope.payload, "base64"));
  const named = keys.filter(({ id }) => envelope.signatures.some(({ keyid }) => keyid === id));
  if (named.length === 0)
    return { ok: false, problem: phrase("envelope.untrusted", { key: envelope.signatures[0]?.keyid ?? "" }) };

  const signer = named.find(({ id, public_key }) =>
    envelope.signatures.some(
      ({ keyid, sig }) => keyid === id && verify(null, signed, public_key, Buffer.from(sig, "base64")),
    ),
  );
  if (!signer) return { ok: false, problem: phrase("envelope.bad_signature") };

  const statement = readStatement(envelope);
  return statement
    ? { ok: true, statement, keyId: signer.id }
    : { ok: false, problem: phrase("envelope.no_statement") };
}

/** What an envelope says, with no look at who signed it. */
export function readStatement(envelope: Envelope): Statement | undefined {
  return statementSchema.safeParse(tryParseJson(Buffer.from(envelope.payload, "base64").toString(), JSON.parse)).data;
}
