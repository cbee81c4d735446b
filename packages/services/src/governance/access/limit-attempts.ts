import { MINUTE_MS } from "@crivo/core/time/durations";
import { phrase } from "@crivo/core/wording/phrase";
import { z } from "zod";
import type { User } from "#generated/client";
import { execute, queryRow } from "#platform/database/sql";
import { RateLimitError } from "#platform/errors";
import type { Services } from "#platform/use-cases/context";
import { verifyPassword } from "./passwords.ts";
import { generateToken, hashToken } from "./tokens.ts";

const WINDOW_MS = 15 * MINUTE_MS;
const FAILURES_PER_ACCOUNT = 10;
const FAILURES_PER_SOURCE = 100;

type Counter = { key: string; limit: number };
type Account = Pick<User, "email" | "password_hash">;

/** Tied to the password, so that devices are forgotten when it changes. */
const deviceBinding = ({ email, password_hash }: Account): string => `device:${email}:${password_hash}`;

/** Proof, for a browser to keep, that it has signed in to this account. */
export function issueDeviceToken({ secrets }: Services, account: Account): string {
  return secrets.encrypt(generateToken(), deviceBinding(account));
}

/**
 * Checks a password within the limits on wrong ones. An address without an account is counted like any other. A device
 * that has signed in before has a count of its own, so a stranger's guesses can't keep its owner out.
 */
export async function tryPassword(services: Services, account: Account, password: string): Promise<boolean> {
  const { source, deviceToken } = services.visitor ?? {};
  const device = deviceToken && services.secrets.decrypt(deviceToken, deviceBinding(account));
  const counters = device
    ? [{ key: `device:${device}`, limit: FAILURES_PER_ACCOUNT }]
    : [
        ...(source ? [{ key: `source:${source}`, limit: FAILURES_PER_SOURCE }] : []),
        { key: `email:${account.email}`, limit: FAILURES_PER_ACCOUNT },
      ];

  // Counted first and given back on success, so that guesses sent all at once can't pass the limit.
  await countAttempt(services, counters);
  const isRight = await verifyPassword(password, account.password_hash);
  for (const { key } of isRight ? counters : []) {
    await services.db.passwordAttempts.updateMany({
      where: { key_hash: hashToken(key), count: { gt: 0 } },
      data: { count: { decrement: 1 } },
    });
  }
  return isRight;
}

/** A refusal rolls the counts back, so it never lengthens anyone's wait. */
async function countAttempt({ db, now }: Services, counters: Counter[]): Promise<void> {
  const at = now();
  await execute(db)`
    DELETE FROM password_attempts WHERE key_hash IN (
      SELECT key_hash FROM password_attempts WHERE expires_at <= ${at} FOR UPDATE SKIP LOCKED)`;
  await db.$transaction(async (tx) => {
    for (const { key, limit } of counters) {
      const row = await queryRow(tx, z.object({ count: z.int(), expires_at: z.date() }))`
        INSERT INTO password_attempts (key_hash, count, expires_at)
        VALUES (${hashToken(key)}, 1, ${new Date(at.getTime() + WINDOW_MS)})
        ON CONFLICT (key_hash) DO UPDATE SET count = password_attempts.count + 1
        RETURNING count, expires_at`;
      if (row.count <= limit) continue;
      const seconds = Math.max(1, Math.ceil((row.expires_at.getTime() - at.getTime()) / 1000));
      throw new RateLimitError(phrase("too_many_attempts", { minutes: Math.ceil(seconds / 60) }), seconds);
    }
  });
}
