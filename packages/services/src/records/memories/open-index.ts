import type { Memory } from "@crivo/core/memory/memory";
import { indexMemory, type MemoryIndex } from "@crivo/judges/memory/recall";
import { LRUCache } from "lru-cache";
import { z } from "zod";
import type { Database } from "#platform/database/connect";
import { queryRow, type Sql, sql } from "#platform/database/sql";
import { withoutHoldout } from "./hidden-episodes.ts";
import { loadMemory } from "./load-memory.ts";

const MAX_CACHED_BYTES = 512 * 2 ** 20;
const EPISODE_OVERHEAD_BYTES = 500;

type Cache = LRUCache<string, MemoryIndex, { orgId: string; digest: string }>;

const caches = new WeakMap<Database, Cache>();

/** A number that rises whenever something is erased from any of an organization's memories. */
export function memoryEpochOf(orgId: Sql): Sql {
  return sql`(SELECT coalesce(max(id), 0) FROM memory_erasures WHERE org_id = ${orgId})`;
}

/**
 * Only an erasure or a move to or from the holdout changes what a memory recalls, so a process indexes it once for each
 * state of those, however many judgments ask at the same time.
 */
export async function openMemoryIndex(db: Database, orgId: string, digest: string): Promise<MemoryIndex> {
  const { epoch, saves } = await queryRow(db, z.object({ epoch: z.int(), saves: z.int() }))`
    SELECT ${memoryEpochOf(sql`${orgId}::uuid`)} AS epoch, coalesce(sum(version), 0)::int AS saves
    FROM datasets WHERE org_id = ${orgId}::uuid`;
  const cache = caches.get(db) ?? createCache(db);
  caches.set(db, cache);
  const key = `${orgId} ${epoch + saves} ${digest}`;
  if (!cache.has(key)) {
    const isStale = ([org, since]: string[]): boolean => org === orgId && Number(since) < epoch + saves;
    for (const held of [...cache.keys()]) if (isStale(held.split(" "))) cache.delete(held);
  }
  return cache.forceFetch(key, { context: { orgId, digest } });
}

function createCache(db: Database): Cache {
  return new LRUCache({
    maxSize: MAX_CACHED_BYTES,
    ignoreFetchAbort: true,
    async fetchMethod(_key, _stale, { context, options }) {
      const memory = await withoutHoldout(db, context.orgId, await loadMemory(db, context.orgId, context.digest));
      // One that is larger than the whole cache has it to itself, rather than being loaded for every judgment.
      options.size = Math.min(estimateBytes(memory), MAX_CACHED_BYTES);
      return indexMemory(memory);
    },
  });
}

function estimateBytes({ episodes }: Memory): number {
  return episodes.reduce((sum, { input, output, rationale, vector }) => {
    const chars = (input?.length ?? 0) + (output?.length ?? 0) + (rationale?.length ?? 0);
    return sum + EPISODE_OVERHEAD_BYTES + 2 * chars + (vector?.byteLength ?? 0);
  }, EPISODE_OVERHEAD_BYTES);
}
