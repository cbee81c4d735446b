import { type Phrase, phrase, worded, wordingField } from "@crivo/core/wording/phrase";
import { z } from "zod";
import type { Webhook, WebhookDelivery } from "#generated/client";
import { OutboundRefusedError } from "#platform/outbound/guarded-dispatcher";
import type { Services } from "#platform/use-cases/context";
import { decryptPart, signatureHeaders } from "./webhook-secrets.ts";
import { writeMessage } from "./write-message.ts";

/** The answer's body is not kept: an error page often repeats the URL, which can be a credential. */
export const attemptSchema = z.object({
  at: z.iso.datetime(),
  duration_ms: z.int(),
  /** Null when there was no answer. */
  status_code: z.int().nullable(),
  /** Null when the endpoint accepted the delivery. */
  error: z.string().nullable(),
  ...wordingField,
});
export type Attempt = z.output<typeof attemptSchema>;

/** `isFinal` marks a failure that waiting can't mend. */
type Outcome = Pick<Attempt, "status_code" | "error" | "wording"> & { isFinal?: boolean };

export async function attemptDelivery(
  services: Services,
  delivery: WebhookDelivery & { webhook: Webhook },
  signal: AbortSignal,
): Promise<Attempt & Outcome> {
  const [at, started] = [services.now(), performance.now()];
  const outcome = await post(services, delivery, at, signal).catch(explainFailure);
  return { at: at.toISOString(), duration_ms: Math.round(performance.now() - started), ...outcome };
}

async function post(
  { secrets, fetch, publicUrl }: Services,
  { webhook, ...delivery }: WebhookDelivery & { webhook: Webhook },
  now: Date,
  signal: AbortSignal,
): Promise<Outcome> {
  const url = decryptPart(secrets, webhook.id, "url", webhook.encrypted_url);
  const secret = decryptPart(secrets, webhook.id, "secret", webhook.encrypted_secret);
  if (!url || !secret) return { ...unanswered(phrase("delivery.key_changed")), isFinal: true };
  const { encrypted_previous_secret: encrypted, previous_secret_until: until } = webhook;
  const previous = encrypted && until && until > now && decryptPart(secrets, webhook.id, "secret", encrypted);

  const body = JSON.stringify(writeMessage(webhook.format, delivery, publicUrl));
  const signature = signatureHeaders(previous ? [secret, previous] : [secret], delivery.event_id, now, body);
  const headers = { "content-type": "application/json", "user-agent": "Crivo-Webhooks", ...signature };
  const response = await fetch(url, { method: "POST", headers, body, redirect: "manual", signal });
  await response.body?.cancel().catch(() => undefined);

  const { status: status_code } = response;
  if (response.ok) return { status_code, error: null };
  const error = phrase(status_code < 400 ? "delivery.redirected" : "delivery.refused", { status: status_code });
  return { status_code, ...worded({ error }), isFinal: status_code === 410 };
}

const unanswered = (error: Phrase): Outcome => ({ status_code: null, ...worded({ error }) });

/** Of other errors only the code is kept, since a message may hold the URL. */
function explainFailure(failure: Error & { cause?: { code?: string } }): Outcome {
  if (failure instanceof OutboundRefusedError) return { ...unanswered(failure.phrase), isFinal: true };
  if (failure.name === "TimeoutError") return unanswered(phrase("delivery.timeout"));
  return unanswered(phrase("delivery.failed", { code: failure.cause?.code ?? failure.name }));
}
