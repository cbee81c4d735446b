import { z } from "zod";

/** A job holds ids only. What it is to do is in PostgreSQL, so it may be lost or delivered twice. */
export const jobSchema = z.discriminatedUnion("name", [
  z.object({ name: z.literal("tick") }),
  z.object({ name: z.literal("heartbeat") }),
  z.object({ name: z.literal("sweep"), sweep_id: z.uuid() }),
  z.object({ name: z.literal("backfill"), backfill_id: z.uuid() }),
  z.object({ name: z.literal("align"), alignment_id: z.uuid() }),
  z.object({ name: z.literal("judge"), provider_id: z.uuid() }),
  z.object({ name: z.literal("assemble-traces"), org_id: z.uuid() }),
  z.object({ name: z.literal("reread-traces"), org_id: z.uuid() }),
  z.object({ name: z.literal("grade"), org_id: z.uuid() }),
  z.object({ name: z.literal("seal"), org_id: z.uuid() }),
  z.object({ name: z.literal("expire"), org_id: z.uuid() }),
  z.object({ name: z.literal("study"), study_id: z.uuid() }),
  z.object({ name: z.literal("rollout"), rollout_id: z.uuid() }),
  z.object({ name: z.literal("apply-policies"), org_id: z.uuid() }),
]);
export type Job = z.output<typeof jobSchema>;

export const QUEUE_NAMES = ["sampling", "judging"] as const;
export type QueueName = (typeof QUEUE_NAMES)[number];

/**
 * Judging jobs run for long and mostly wait, so they have a queue of their own and never hold up a sweep.
 * The heartbeat, the assembly of traces and rollouts take some of its many places, where long sweeps can't delay them.
 */
export function queueOf(job: Job): QueueName {
  const judging = [
    "align",
    "judge",
    "grade",
    "study",
    "expire",
    "heartbeat",
    "assemble-traces",
    "reread-traces",
    "rollout",
  ];
  return judging.includes(job.name) ? "judging" : "sampling";
}
