import { hash } from "node:crypto";
import { type Contents, reattach } from "@crivo/core/attachments/detach";
import { type Attachment, listAttachments, splitAtReferences } from "@crivo/core/attachments/reference";
import type { Unit } from "@crivo/core/evaluators/unit";
import { MAX_REQUEST_BYTES } from "@crivo/core/executions/execution";
import { sum } from "@crivo/core/statistics/sum";
import { parseJson } from "@crivo/core/values/json";
import type { PromptMessage } from "@crivo/judges/types";
import { z } from "zod";
import type { Transaction } from "#platform/database/connect";
import { queryRows, type Sql, sql } from "#platform/database/sql";
import { serviceError } from "#platform/errors";
import { readPayloads } from "#records/executions/read-payloads";
import { MAX_TURNS } from "#records/subjects/conversations";

export type AttachmentFile = Attachment & { content: Buffer };

/** A row of `executions`. */
export type Owner = { id: bigint; external_id: string };

/**
 * Those of these files that really came with an execution. The caller has found their references in what it may show,
 * under today's masking rules.
 */
export async function loadStored(
  db: Transaction,
  orgId: string,
  executionId: string,
  digests: string[],
): Promise<Contents> {
  if (digests.length === 0) return new Map();
  const rows = await queryRows(db, z.object({ digest: z.string(), content: z.instanceof(Uint8Array) }))`
    SELECT digest, content FROM attachments WHERE org_id = ${orgId}::uuid AND digest = ANY(ARRAY(
      SELECT digest FROM attachment_uses u
      WHERE org_id = ${orgId}::uuid AND execution_id = ${executionId} AND digest = ANY(${digests}::text[])
        AND (NOT in_trace OR EXISTS (
          SELECT FROM traces WHERE org_id = u.org_id AND trace_id = u.execution_id AND agent IS NOT NULL AND u.reach IN ('', agent)))))`;
  // An execution's digest covers its references, and so these bytes only if they are checked.
  const intact = rows.filter(({ digest, content }) => hash("sha256", content) === digest);
  return new Map(intact.map(({ digest, content }) => [digest, Buffer.from(content)]));
}

/** Those of these files that a run, a conversation or a step shows. One that was stored before attachments were has them in its payload. */
export async function loadAttachments(
  db: Transaction,
  orgId: string,
  owner: Owner,
  digests: string[],
): Promise<AttachmentFile[]> {
  const inline: Contents = new Map();
  const execution = (await readPayloads(db, orgId, [owner.id], inline)).get(owner.id);
  const named = listAttachments(execution).filter(({ digest }) => digests.includes(digest));
  const wanted = named.map(({ digest }) => digest);
  const own = new Map([...(await loadStored(db, orgId, owner.external_id, wanted)), ...inline]);
  const sources = sql`x.id = ANY((SELECT source_ids FROM executions WHERE id = ${owner.id})::bigint[])`;
  const ofSources = await loadFromAny(
    db,
    orgId,
    sources,
    wanted.filter((digest) => !own.has(digest)),
  );
  return [
    ...ofSources,
    ...named.flatMap((one) => {
      const content = own.get(one.digest);
      return content ? { ...one, content } : [];
    }),
  ];
}

/** Those of these files that any turn of this run's conversation shows. A conversation goes by its last turn's id. */
export function loadOfConversation(
  db: Transaction,
  orgId: string,
  runId: bigint,
  digests: string[],
): Promise<AttachmentFile[]> {
  const turns = sql`x.unit = 'execution' AND NOT x.superseded
    AND (x.agent_id, x.conversation_key) = (SELECT agent_id, conversation_key FROM executions WHERE id = ${runId})`;
  return loadFromAny(db, orgId, turns, digests);
}

/** Each file from one of the runs that meet `where` (on `executions x`). Those that were sent with most come first. */
async function loadFromAny(db: Transaction, orgId: string, where: Sql, digests: string[]): Promise<AttachmentFile[]> {
  if (digests.length === 0) return [];
  const runs = await queryRows(db, z.object({ id: z.bigint(), external_id: z.string() }))`
    SELECT x.id, x.external_id FROM executions x WHERE x.org_id = ${orgId}::uuid AND ${where} ORDER BY (
      SELECT count(*) FROM attachment_uses u WHERE u.org_id = x.org_id AND u.execution_id = x.external_id AND u.digest = ANY(${digests}::text[])
    ) DESC LIMIT ${MAX_TURNS}`;
  const files: AttachmentFile[] = [];
  for (const run of runs) {
    const missing = lackingFrom(files, digests);
    if (missing.length === 0) break;
    files.push(...(await loadAttachments(db, orgId, run, missing)));
  }
  return files;
}

const lackingFrom = (files: AttachmentFile[], digests: string[]): string[] =>
  digests.filter((digest) => !files.some((file) => file.digest === digest));

/** A part of an execution with its files in base64 again, as they were sent. */
export async function withAttachments<Value>(
  db: Transaction,
  orgId: string,
  owner: Owner,
  value: Value,
): Promise<Value> {
  const json = JSON.stringify(value);
  const places = splitAtReferences(json).found.map(({ attachment }) => attachment.digest);
  if (places.length === 0) return value;
  const contents = toContents(await loadAttachments(db, orgId, owner, [...new Set(places)]));
  // One file may be named any number of times.
  if (sum(places.map((digest) => contents.get(digest)?.length ?? 0)) > MAX_REQUEST_BYTES)
    throw serviceError("attachments_too_large", { mib: MAX_REQUEST_BYTES / 2 ** 20 });
  return parseJson(reattach(json, contents)) as Value;
}

/** The files that a prompt names. The judge's client refuses to call without one that is missing here. */
export async function loadForPrompt(
  db: Transaction,
  orgId: string,
  messages: PromptMessage[],
  unit: Unit = "execution",
): Promise<Contents> {
  const named = messages.flatMap(({ attachments = [] }) => attachments);
  const contents: Contents = new Map();
  for (const [external_id, own] of Map.groupBy(named, ({ execution_id }) => execution_id)) {
    if (external_id === null) continue;
    const run = await db.execution.findFirst({
      where: { org_id: orgId, external_id, unit: "execution", superseded: false },
    });
    if (!run) continue;
    const digests = own.map(({ digest }) => digest);
    const files = await loadAttachments(db, orgId, run, digests);
    const missing = lackingFrom(files, digests);
    if (unit === "conversation") files.push(...(await loadOfConversation(db, orgId, run.id, missing)));
    // A span may have a file that its run does not show.
    const ofSpans = unit === "step" ? await loadStored(db, orgId, external_id, missing) : [];
    for (const [digest, content] of [...toContents(files), ...ofSpans]) contents.set(digest, content);
  }
  return contents;
}

function toContents(files: AttachmentFile[]): Contents {
  return new Map(files.map(({ digest, content }) => [digest, content]));
}
