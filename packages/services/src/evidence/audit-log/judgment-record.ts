import { hash } from "node:crypto";
import { digestOf } from "@crivo/core/values/digest";
import { z } from "zod";
import type { Transaction } from "#platform/database/connect";
import { isoTime, jsonText, queryRows, type Sql, sql } from "#platform/database/sql";

const text = z.string().nullable();

/** What is only digested stays unchecked, so that a value that was tampered with reaches the verifier. */
const fieldsSchema = z.strictObject({
  id: z.string(),
  status: z.string(),
  scores: z.unknown(),
  has_unknowns: z.boolean(),
  confidence: z.unknown(),
  answering_model: text,
  order_winners: z.unknown(),
  panel: z.unknown().optional(),
  environment: text,
  agent: text,
  version: text,
  evaluator: text,
  execution: z.strictObject({ id: text, revision: z.int().nullable(), digest: text }),
  baseline_digest: text,
  content: z.strictObject({ execution: text, prompt: text, rationale: text }),
});

const judgmentRow = z.object({
  made_at: isoTime.nullable(),
  received_at: isoTime,
  version_id: z.string(),
  fields: jsonText(fieldsSchema),
  attempts: z.array(z.object({ id: z.string(), cost_usd: text, record: z.string() })),
});

/** A judgment as a seal covers it. Each digest of content is null where there was none. */
export type JudgmentRecord = Omit<z.output<typeof fieldsSchema>, "evaluator"> & {
  kind: "judgment";
  made_at: string | null;
  received_at: string;
  evaluator: { name: string | null; version: number | null; digest: string | null };
  attempts: { id: string; cost_usd: string | null; raw_verdict: string | null; reasoning?: string; member?: unknown }[];
};

const digestOfText = (column: Sql): Sql => sql`encode(sha256(convert_to(${column}, 'UTF8')), 'hex')`;

/** These evaluations as they are now, finished or not. Their content is hashed where it lies. */
export async function readJudgmentRecords(db: Transaction, orgId: string, ids: string[]): Promise<JudgmentRecord[]> {
  if (ids.length === 0) return [];
  // Each LIMIT keeps its look-up on the index, however stale the statistics are.
  const rows = await queryRows(db, judgmentRow)`
    SELECT e.finished_at AS made_at, e.received_at, e.evaluator_version_id AS version_id,
      json_build_object(
        'id', e.id, 'status', e.status, 'scores', e.scores, 'has_unknowns', e.has_unknowns, 'confidence', e.confidence,
        'answering_model', e.answering_model, 'order_winners', e.order_winners, 'environment', e.environment,
        'panel', CASE WHEN e.votes IS NOT NULL OR e.split IS NOT NULL THEN json_build_object('votes', e.votes, 'split', e.split) END,
        'agent', (SELECT name FROM agents WHERE id = e.agent_id),
        'version', (SELECT name FROM agent_versions WHERE id = e.agent_version_id),
        'evaluator', (SELECT name FROM evaluators WHERE id = e.evaluator_id),
        'execution', json_build_object('id', x.external_id, 'revision', x.revision, 'digest', encode(x.digest, 'hex')),
        'baseline_digest', (SELECT encode(digest, 'hex') FROM executions WHERE id = e.baseline_execution_id),
        'content', json_build_object(
          'execution', (SELECT ${digestOfText(sql`content`)} FROM execution_payloads WHERE execution_id = e.execution_id),
          'prompt', (SELECT ${digestOfText(sql`content`)} FROM evaluation_prompts WHERE evaluation_id = e.id),
          'rationale', (SELECT ${digestOfText(sql`rationale`)} FROM evaluation_texts WHERE evaluation_id = e.id)))::text AS fields,
      (SELECT coalesce(json_agg(json_build_object('id', id, 'cost_usd', trim_scale(cost_usd)::text, 'record', record) ORDER BY id), '[]')
       FROM attempts WHERE evaluation_id = e.id) AS attempts
    FROM unnest(${ids}::uuid[]) wanted(id)
    JOIN LATERAL (SELECT * FROM evaluations WHERE id = wanted.id LIMIT 1) e ON e.org_id = ${orgId}::uuid
    LEFT JOIN LATERAL (SELECT * FROM executions WHERE id = e.execution_id LIMIT 1) x ON true`;

  const versions = await db.evaluatorVersion.findMany({
    where: { id: { in: [...new Set(rows.map(({ version_id }) => version_id))] } },
  });
  // Computed again, so that an edited prompt or rule shows.
  const versionOf = new Map(
    versions.map(({ id, number, definition }) => [id, { version: number, digest: digestOf(definition) }]),
  );
  return rows.map(({ fields: { panel, ...fields }, version_id, attempts, ...times }) => ({
    ...fields,
    ...(panel !== null && { panel }),
    kind: "judgment",
    ...times,
    evaluator: { name: fields.evaluator, version: null, digest: null, ...versionOf.get(version_id) },
    attempts: attempts.map(({ record, ...attempt }) => ({ ...attempt, ...digestReply(record) })),
  }));
}

type ReplyDigests = Pick<JudgmentRecord["attempts"][number], "raw_verdict" | "reasoning" | "member">;

function digestReply(attemptRecord: string): ReplyDigests {
  try {
    const { raw_verdict, reasoning, member } = JSON.parse(attemptRecord);
    return {
      raw_verdict: raw_verdict === null ? null : digestOf(raw_verdict),
      // Absent rather than null, so that a seal made without the member still matches.
      ...(reasoning && { reasoning: digestOf(reasoning) }),
      ...(member !== undefined && { member }),
    };
  } catch {
    // Crivo writes no such record, so it will match no seal.
    return { raw_verdict: hash("sha256", attemptRecord) };
  }
}

/**
 * The record to compare with a seal: what the database has now, except for changes that are allowed. Removed content
 * keeps its sealed digest, later attempts are left out, and a retried abstention keeps its outcome.
 */
export function restateJudgment(
  now: JudgmentRecord,
  sealed: JudgmentRecord,
): { record: JudgmentRecord; erased: boolean } {
  let erased = false;
  const orSealed = (digest: string | null, sealedDigest: string | null): string | null => {
    erased ||= digest === null && sealedDigest !== null;
    return digest ?? sealedDigest;
  };
  const wasRetried = sealed.status === "abstained" && now.made_at !== sealed.made_at;
  const { made_at, status, scores, has_unknowns, confidence, answering_model, order_winners, content } = wasRetried
    ? sealed
    : now;
  const record = {
    ...now,
    ...{ made_at, status, scores, has_unknowns, confidence, answering_model, order_winners },
    content: {
      execution: orSealed(now.content.execution, sealed.content.execution),
      prompt: orSealed(now.content.prompt, sealed.content.prompt),
      rationale: orSealed(content.rationale, sealed.content.rationale),
    },
    attempts: now.attempts.flatMap((attempt) => {
      const then = sealed.attempts.find(({ id }) => id === attempt.id);
      if (!then) return [];
      const reasoning = orSealed(attempt.reasoning ?? null, then.reasoning ?? null);
      return {
        ...attempt,
        raw_verdict: orSealed(attempt.raw_verdict, then.raw_verdict),
        ...(reasoning && { reasoning }),
      };
    }),
  };
  return { record, erased };
}
