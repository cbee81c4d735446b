import type { Memory } from "@crivo/core/memory/memory";
import { indexMemory, type MemoryIndex } from "@crivo/judges/memory/recall";
import { LRUCache } from "lru-cache";
import type { Database } from "../database/connect.ts";
import { loadMemory } from "./load-memory.ts";

const MAX_CACHED_BYTES = 512 * 2 ** 20;
const EPISODE_OVERHEAD_BYTES = 500;

type Cache = LRUCache<string, MemoryIndex, { orgId: string; digest: string }>;

const caches = new WeakMap<Database, Cache>();

/** A memory never changes, so a process indexes it once, however many judgments ask at the same time. */
export function openMemoryIndex(db: Database, orgId: string, digest: string): Promise<MemoryIndex> {
  const cache = caches.get(db) ?? createCache(db);
  caches.set(db, cache);
  return cache.forceFetch(`${orgId} ${digest}`, { context: { orgId, digest } });
}

function createCache(db: Database): Cache {
  return new LRUCache({
    maxSize: MAX_CACHED_BYTES,
    ignoreFetchAbort: true,
    async fetchMethod(_key, _stale, { context, options }) {
      const memory = await loadMemory(db, context.orgId, context.digest);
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
