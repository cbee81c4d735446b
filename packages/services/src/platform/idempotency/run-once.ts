import { createHmac, randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { canonicalJson } from "@crivo/core/values/json";
import { z } from "zod";
import type { Transaction } from "#platform/database/connect";
import { execute, queryColumn } from "#platform/database/sql";
import { ServiceError, serviceError } from "#platform/errors";
import { createSecretBox } from "#platform/secrets/secret-box";
import type { Context, Services } from "#platform/use-cases/context";
import { beforeCommit } from "./before-commit.ts";

const KEPT_MS = 24 * 3600_000;
/** How long after a write its answer may still be on its way. */
const ANSWER_WITHIN_MS = 10_000;
const POLL_MS = 50;

/** `credential` is the caller's API key or session token, of which Crivo stores only a digest. */
type KeyedRequest = { credential: string; key: string; request: unknown };

/**
 * Does `work` once for a key, and gives every request with that key its answer, as JSON. The key is inserted in the
 * transaction that writes, so a crash can't separate them: a duplicate's transaction waits there, and is rolled back.
 * The row's digests and its answer are keyed with the credential, so nobody else can read them, Crivo included.
 */
export async function runOnce(
  ctx: Context,
  { credential, key, request }: KeyedRequest,
  work: (ctx: Context) => Promise<unknown>,
): Promise<string> {
  const { db, orgId } = ctx;
  const sign = (value: unknown): string => createHmac("sha256", credential).update(canonicalJson(value)).digest("hex");
  const [id, fingerprint, attempt] = [sign(key), sign([key, orgId, request]), randomUUID()];
  const box = createSecretBox(sign([key]));

  async function findAnswer(): Promise<string | undefined> {
    for (;;) {
      const row = await db.idempotencyKey.findUnique({ where: { id } });
      if (!row) return undefined;
      if (row.fingerprint !== fingerprint) throw serviceError("idempotency_key_reused");
      const answer = row.answer && box.decrypt(row.answer, id);
      if (answer) return answer;
      if (row.answer !== null || ctx.now().getTime() - row.created_at.getTime() > ANSWER_WITHIN_MS) {
        throw serviceError("answer_unavailable");
      }
      await sleep(POLL_MS);
    }
  }

  /** Without an answer, only a transaction that has written takes the key. */
  async function takeKey(tx: Transaction, answer: string | null): Promise<void> {
    const [holder] = await queryColumn(tx, z.string())`
      INSERT INTO idempotency_keys AS held (id, org_id, fingerprint, attempt, answer, created_at)
      SELECT ${id}, ${orgId}::uuid, ${fingerprint}, ${attempt}::uuid, ${answer}::text, ${ctx.now()}::timestamptz
      WHERE ${answer !== null} OR pg_current_xact_id_if_assigned() IS NOT NULL
      ON CONFLICT (id) DO UPDATE
      SET answer = CASE WHEN held.attempt = excluded.attempt THEN coalesce(held.answer, excluded.answer) ELSE held.answer END
      RETURNING attempt`;
    if (holder && holder !== attempt) throw new Error("another request took this idempotency key first");
  }

  await forgetOldKeysAcrossOrgs(ctx, id);
  const earlier = await findAnswer();
  if (earlier) return earlier;
  try {
    const answer = JSON.stringify(await work({ ...ctx, db: beforeCommit(db, (tx) => takeKey(tx, null)) }));
    await takeKey(db, box.encrypt(answer, id));
    return answer;
  } catch (error) {
    // A refusal may be tried again, even if a step before it was committed.
    if (error instanceof ServiceError) await db.idempotencyKey.deleteMany({ where: { id, attempt } });
    // A duplicate request can fail in any way, such as on a name that the first has just taken.
    const twin = await db.idempotencyKey.findFirst({ where: { id, attempt: { not: attempt } } });
    const answer = twin && (await findAnswer());
    if (answer) return answer;
    throw error;
  }
}

export async function forgetOldKeysAcrossOrgs({ db, now }: Services, id?: string): Promise<void> {
  await db.idempotencyKey.deleteMany({ where: { id, created_at: { lte: new Date(now().getTime() - KEPT_MS) } } });
}

/** There is no telling which answers quote erased content, so all are dropped, also those being written. The keys stay used. */
export async function eraseAnswers(tx: Transaction, orgId: string): Promise<void> {
  await execute(tx)`
    UPDATE idempotency_keys SET answer = '' WHERE org_id = ${orgId}::uuid AND answer IS DISTINCT FROM ''`;
}
