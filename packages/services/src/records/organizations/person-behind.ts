import type { Membership, Prisma } from "#generated/client";
import type { Transaction } from "#platform/database/connect";
import type { Signature } from "#platform/use-cases/actor";

/** The members who count as nobody today. With four eyes off there are none. */
export const UNCONFIRMED = { unconfirmed_at: { not: null }, confirmed_at: null } satisfies Prisma.MembershipWhereInput;

export function isConfirmed({ created_at, unconfirmed_at, confirmed_at }: Membership, at?: Date): boolean {
  if (!unconfirmed_at) return true;
  // Otherwise leaving and joining again would validate what was done while unconfirmed.
  if (at && at < unconfirmed_at) return at >= created_at;
  return confirmed_at !== null && (!at || at >= confirmed_at);
}

/**
 * The member responsible for an act made now, or `at` an earlier time. Null if it can't be attributed, so that it never
 * counts as one of two people: the act of a key that no member made, of an unconfirmed member, or of one who left.
 */
export async function personBehind(
  db: Transaction,
  orgId: string,
  { user_id }: Pick<Signature, "user_id">,
  at?: Date,
): Promise<Membership | null> {
  const member = user_id === null ? null : await db.membership.findFirst({ where: { org_id: orgId, user_id } });
  return member && isConfirmed(member, at) ? member : null;
}
