import { describeHarm, type HarmFacts, harmFactsSchema } from "@crivo/core/gate/harm";
import { type Phrase, phrase, sentences } from "@crivo/core/wording/phrase";
import { Prisma } from "#generated/client";
import type { Transaction } from "#platform/database/connect";
import { signatureOf } from "#platform/use-cases/actor";
import type { Context } from "#platform/use-cases/context";
import { toView } from "#platform/use-cases/view";

const named = { select: { name: true } } as const;
export const withNames = { agent_version: { select: { name: true, agent: named } }, environment: named } as const;
export type StoredHarm = Prisma.HarmGetPayload<{ include: typeof withNames }>;

export const STANDING = { clearance: { equals: Prisma.DbNull } } as const;

export function toHarmFacts(harm: StoredHarm): HarmFacts {
  return toView(harmFactsSchema, { ...harm, version: harm.agent_version.name, environment: harm.environment.name });
}

/** What nobody has cleared yet, from any environment, retired ones too. */
export async function readStandingHarms(db: Transaction, agentVersionId: string): Promise<HarmFacts[]> {
  const harms = await db.harm.findMany({
    where: { agent_version_id: agentVersionId, ...STANDING },
    include: withNames,
    orderBy: [{ created_at: "asc" }, { id: "asc" }],
  });
  return harms.map(toHarmFacts);
}

type NewHarm = Pick<HarmFacts, "cause" | "message" | "wording" | "rollout_id"> & {
  agent_version_id: string;
  environment_id: string;
};

/** Call it with the agent locked, so that no promotion decides beside it. Gives the harm's id. */
export async function recordHarm(tx: Transaction, ctx: Context, harm: NewHarm): Promise<string> {
  const { id } = await tx.harm.create({
    data: { ...harm, recorded_by: signatureOf(ctx.actor), created_at: ctx.now() },
  });
  return id;
}

/** For the error of a way in that asks no gate. */
export function describeHarms(harms: HarmFacts[]): Phrase {
  return sentences(...harms.map((harm) => phrase("harm.with_id", { harm: describeHarm(harm), id: harm.id })));
}
