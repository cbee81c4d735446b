import { randomUUID } from "node:crypto";
import { idSchema, nameSchema } from "@crivo/core/values/text";
import { z } from "zod";
import { authenticateStoredKey } from "#governance/access/authenticate";
import { invalidFields, serviceError } from "#platform/errors";
import { authorize, mayReachAgent } from "#platform/use-cases/actor";
import type { Context, Services } from "#platform/use-cases/context";
import { defineUseCase } from "#platform/use-cases/use-case";
import { loadNamedRuns, loadRecipients } from "./check-feedback.ts";

const PREFIX = "crivo_feedback.";
const BINDING = "feedback token";
export const MAX_TOKEN_SECONDS = 24 * 3600;

const claimsSchema = z.object({
  id: z.string(),
  key_id: z.string(),
  execution_id: z.string(),
  evaluator: z.string(),
  expires_ms: z.number(),
});

export const createFeedbackToken = defineUseCase({
  summary: "Make a short-lived token with which a browser can send feedback on one execution to one evaluator",
  permission: "executions:write",
  input: z.strictObject({
    execution_id: idSchema.describe("It need not have come yet."),
    evaluator: nameSchema,
    expires_in_seconds: z.int().min(1).max(MAX_TOKEN_SECONDS).default(3600),
  }),
  output: z.object({
    token: z.string().describe("Send it to `POST /feedback` in place of a key."),
    expires_at: z.iso.datetime(),
  }),
  async run({ actor, db, orgId, now, secrets }, { execution_id, evaluator, expires_in_seconds }) {
    // A token is stored nowhere, so revoking its key is the only way to end it early.
    if (actor.type !== "api_key") throw serviceError("forbidden.key_required");
    const recipient = (await loadRecipients(db, orgId, [evaluator]))(evaluator);
    if ("field" in recipient) throw invalidFields([recipient]);
    const [run] = await loadNamedRuns(db, orgId, [{ execution_id }]);
    if (run && !mayReachAgent(actor, run.agent))
      throw serviceError("forbidden.execution", { agents: actor.agents ?? [], id: execution_id });

    const expires_ms = now().getTime() + expires_in_seconds * 1000;
    const claims = claimsSchema.parse({ id: randomUUID(), key_id: actor.id, execution_id, evaluator, expires_ms });
    return {
      token: PREFIX + secrets.encrypt(JSON.stringify(claims), BINDING),
      expires_at: new Date(expires_ms).toISOString(),
    };
  },
});

export const isFeedbackToken = (secret: string): boolean => secret.startsWith(PREFIX);

/** The token acts as its key, with that key's agents, and with no permission but to send its one kind of feedback. */
export async function authenticateFeedbackToken(services: Services, token: string): Promise<Context> {
  const text = services.secrets.decrypt(token.slice(PREFIX.length), BINDING);
  if (!text) throw serviceError("unauthenticated.feedback_token");
  const { key_id, expires_ms, ...feedbackToken } = claimsSchema.parse(JSON.parse(text));
  if (expires_ms <= services.now().getTime()) throw serviceError("unauthenticated.feedback_token");
  const ctx = await authenticateStoredKey(services, { id: key_id });
  authorize(ctx.actor, "feedback:write");
  return { ...ctx, actor: { ...ctx.actor, permissions: ["feedback:write"], feedbackToken } };
}
