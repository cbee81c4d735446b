import { z } from "zod";
import type { Client } from "../client/client.ts";
import { type Line, styled } from "../terminal/print.ts";

export type RollbackRequest = { agent: string; to: string; version?: string; reason?: string; undo?: boolean };

const rollbackSchema = z.looseObject({
  agent: z.string(),
  version: z.string(),
  to: z.string(),
  moved: z.boolean(),
  open_blocks: z.array(
    z.looseObject({ id: z.string(), measure: z.string().nullable(), evaluator: z.string().nullable() }),
  ),
  harm_id: z.string().nullish(),
  passed_over: z.array(z.string()).optional(),
});
type Rollback = z.output<typeof rollbackSchema>;

export function rollBack(client: Client, request: RollbackRequest): Promise<Rollback> {
  const isAsked = ({ agent, to, version }: Rollback): boolean =>
    agent === request.agent && to === request.to && version === (request.version ?? version);
  // Never retried: a second request could remove a version that was promoted meanwhile.
  return client.post(
    "rollbacks",
    request,
    rollbackSchema.refine(isAsked, "it is about another agent, version or environment"),
  );
}

export function describeRollback(rollback: Rollback): Line[] {
  const { agent, version, to, moved, open_blocks, harm_id, passed_over = [] } = rollback;
  return [
    moved ? `Rolled ${agent} back to ${version} in ${to}.` : `${agent} ${version} already holds ${to}; nothing moved.`,
    ...passed_over.map((name) => `${name} held ${to} later, and was passed over: harm stands against it.`),
    ...(harm_id
      ? [`The version that it removed can't come back until an editor clears it: crivo harms clear ${harm_id}`]
      : []),
    ...open_blocks.map(({ id, evaluator, measure }) => [
      styled("Warning: ", "yellow"),
      `${version} has an open block ${measure ? `on ${measure} from ${evaluator}` : "from a stopped rollout"} (alert ${id}).`,
    ]),
  ];
}
