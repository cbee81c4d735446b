import { hash } from "node:crypto";
import { digestMemory, type Episode, type Memory, vectorToBytes } from "@crivo/core/memory/memory";
import { digestOf } from "@crivo/core/values/digest";
import type { Prisma } from "#generated/client";
import { type Transaction, toJsonColumn } from "#platform/database/connect";

const EPISODES_AT_ONCE = 500;

/** Answers the memory's digest. Storing the same memory again changes nothing. */
export async function storeMemory(tx: Transaction, orgId: string, memory: Memory): Promise<string> {
  const digest = digestMemory(memory);
  const [stored] = await tx.memory.createManyAndReturn({
    data: { org_id: orgId, digest, settings: memory.settings },
    skipDuplicates: true,
  });
  if (!stored) return digest;

  const memory_id = stored.id;
  await tx.guideline.createMany({ data: memory.guidelines.map((guideline) => ({ ...guideline, memory_id })) });
  for (let start = 0; start < memory.episodes.length; start += EPISODES_AT_ONCE) {
    const rows = memory.episodes.slice(start, start + EPISODES_AT_ONCE).map((episode) => toRow(orgId, episode));
    await tx.episode.createMany({ data: rows, skipDuplicates: true });
    await tx.memoryEpisode.createMany({
      data: rows.map((row) => ({ memory_id, org_id: orgId, episode_digest: row.digest })),
    });
  }
  return digest;
}

function toRow(orgId: string, { vector, ...episode }: Episode): Prisma.EpisodeCreateManyInput {
  const bytes = vector && vectorToBytes(vector);
  return {
    ...episode,
    org_id: orgId,
    digest: digestOf({ ...episode, vector: bytes && hash("sha256", bytes) }),
    judge_value: toJsonColumn(episode.judge_value),
    vector: bytes,
  };
}
