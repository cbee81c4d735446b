import { rolloutSummarySchema } from "@crivo/core/rollouts/rollout";
import { z } from "zod";
import { noteSchema, signatureSchema } from "#platform/use-cases/actor";

/** The alert as the API shows it. These are the fields that a message is written from. */
const alertData = z.looseObject({
  id: z.string(),
  kind: z.string().optional(),
  action: z.string().nullish(),
  agent: z.string().nullish(),
  version: z.string().nullish(),
  crossed_versions: z.array(z.string()).optional(),
  evaluator: z.string().nullish(),
  measure: z.string().nullish(),
  message: z.string().nullish(),
  models: z.array(z.string()).optional(),
  policies: z.array(z.string()).optional(),
  resolution: noteSchema.nullish(),
});

const risks = z.array(z.looseObject({ policy: z.string(), unchecked: z.boolean(), message: z.string() })).optional();

const decisionData = z.object({
  decision_id: z.string(),
  agent: z.string(),
  version: z.string(),
  to: z.string(),
  purpose: z.string(),
  verdict: z.string(),
  reasons: z.array(z.looseObject({ code: z.string(), message: z.string() })),
  waivers: z.array(z.looseObject({ code: z.string(), message: z.string() })).optional(),
  risks,
  requested_by: signatureSchema,
});

const moveData = z.object({
  agent: z.string(),
  version: z.string(),
  to: z.string(),
  previous_version: z.string().nullable(),
  decision_id: z.string().nullable(),
  reason: z.string().nullable(),
  risks,
  moved_by: signatureSchema,
});

/** `last_seen_at` is the last heartbeat before the stall; null if no worker had ever run. */
const workerData = z.object({ last_seen_at: z.iso.datetime().nullable() });

export const eventSchema = z.discriminatedUnion("type", [
  z.object({ type: z.literal("alert.opened"), data: alertData }),
  z.object({ type: z.literal("alert.resolved"), data: alertData }),
  z.object({ type: z.literal("gate.passed"), data: decisionData }),
  z.object({ type: z.literal("gate.refused"), data: decisionData }),
  z.object({ type: z.literal("agent.promoted"), data: moveData }),
  z.object({ type: z.literal("agent.rolled_back"), data: moveData }),
  z.object({ type: z.literal("agent.overridden"), data: moveData }),
  z.object({ type: z.literal("rollout.started"), data: rolloutSummarySchema }),
  z.object({ type: z.literal("rollout.advanced"), data: rolloutSummarySchema }),
  z.object({ type: z.literal("rollout.completed"), data: rolloutSummarySchema }),
  z.object({ type: z.literal("rollout.stopped"), data: rolloutSummarySchema }),
  z.object({ type: z.literal("worker.stalled"), data: workerData }),
  z.object({ type: z.literal("worker.recovered"), data: workerData }),
  z.object({ type: z.literal("webhook.test"), data: z.object({ webhook: z.string(), sent_by: signatureSchema }) }),
]);
export type WebhookEvent = z.output<typeof eventSchema>;

export const eventTypeSchema = z.enum(eventSchema.options.map(({ shape }) => shape.type.value));

/** A test goes to the webhook that it is asked for, whatever that one listens to. */
export const subscriptionSchema = eventTypeSchema.exclude(["webhook.test"]);
