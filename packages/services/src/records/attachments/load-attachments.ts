import { hash } from "node:crypto";
import { type Contents, reattach } from "@crivo/core/attachments/detach";
import { type Attachment, listAttachments, splitAtReferences } from "@crivo/core/attachments/reference";
import { MAX_REQUEST_BYTES } from "@crivo/core/executions/execution";
import { sum } from "@crivo/core/statistics/sum";
import { parseJson } from "@crivo/core/values/json";
import type { PromptMessage } from "@crivo/judges/types";
import { z } from "zod";
import type { Transaction } from "#platform/database/connect";
import { queryRows } from "#platform/database/sql";
import { serviceError } from "#platform/errors";
import { readPayloads } from "#records/executions/read-payloads";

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

/** Those of these files that an execution shows. One that was stored before attachments were has them in its payload. */
export async function loadAttachments(
  db: Transaction,
  orgId: string,
  owner: Owner,
  digests: string[],
): Promise<AttachmentFile[]> {
  const inline: Contents = new Map();
  const execution = (await readPayloads(db, orgId, [owner.id], inline)).get(owner.id);
  const named = listAttachments(execution).filter(({ digest }) => digests.includes(digest));
  const stored = await loadStored(
    db,
    orgId,
    owner.external_id,
    named.map(({ digest }) => digest),
  );
  return named.flatMap((one) => {
    const content = inline.get(one.digest) ?? stored.get(one.digest);
    return content ? { ...one, content } : [];
  });
}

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
export async function loadForPrompt(db: Transaction, orgId: string, messages: PromptMessage[]): Promise<Contents> {
  const named = messages.flatMap(({ attachments = [] }) => attachments);
  const files: AttachmentFile[] = [];
  for (const [external_id, own] of Map.groupBy(named, ({ execution_id }) => execution_id)) {
    if (external_id === null) continue;
    const where = { org_id: orgId, external_id, unit: "execution", superseded: false };
    const owner = await db.execution.findFirst({ where, select: { id: true, external_id: true } });
    if (owner)
      files.push(
        ...(await loadAttachments(
          db,
          orgId,
          owner,
          own.map(({ digest }) => digest),
        )),
      );
  }
  return toContents(files);
}

function toContents(files: AttachmentFile[]): Contents {
  return new Map(files.map(({ digest, content }) => [digest, content]));
}
