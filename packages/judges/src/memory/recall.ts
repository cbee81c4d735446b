import type { Execution } from "@crivo/core/executions/execution";
import { byStanding } from "@crivo/core/memory/change-memory";
import { caseKeyOf, searchTextOf, siblingKeysOf, snapshotOf } from "@crivo/core/memory/make-episode";
import type { Episode, Guideline, Memory, MemorySettings, Recollection } from "@crivo/core/memory/memory";
import { indexWords } from "./lexical-index.ts";
import { indexVectors } from "./vector-index.ts";

/** The episodes of one execution, one for each labelled measure. They share its text, and take one of the k places. */
export type RememberedCase = [Episode, ...Episode[]];

export type Recalled = { method: Recollection["method"]; guidelines: Guideline[]; cases: RememberedCase[] };

export type MemoryIndex = {
  settings: MemorySettings;
  /** The length of the stored vectors. Null if `recall` needs none. */
  dimensions: number | null;
  /** `vector` is the embedding of `queryTextOf(execution, settings)`. */
  recall(execution: Execution, vector: Float32Array | null): Recalled;
};

/**
 * A case that the judge got wrong ranks as if it were this many times nearer the top. Ranks, unlike similarities, mean
 * the same under every embedding model.
 */
const MISTAKE_WEIGHT = 2;

export function groupIntoCases(episodes: readonly Episode[]): RememberedCase[] {
  return [...Map.groupBy(episodes, caseKeyOf).values()] as RememberedCase[];
}

export function queryTextOf(execution: Execution, settings: MemorySettings): string {
  return searchTextOf(snapshotOf(execution, settings));
}

export async function indexMemory({ settings, episodes, guidelines: unordered }: Memory): Promise<MemoryIndex> {
  const kept = episodes.filter(({ input }) => input !== null).sort((a, b) => (a.label_id < b.label_id ? -1 : 1));
  const grouped = groupIntoCases(kept);
  // The index has its own copy of the vectors.
  const cases = grouped.map((own) => own.map((episode): Episode => ({ ...episode, vector: null })) as RememberedCase);
  const guidelines = unordered.toSorted(byStanding);
  const scoreGuidelines = await indexWords(guidelines.map(({ text }) => text));
  const positionByLabel = new Map(cases.flatMap((own, at) => own.map(({ label_id }) => [label_id, at] as const)));

  const dimensions = settings.embedding && grouped[0] ? (grouped[0][0].vector?.length ?? 0) : null;
  const checked = (vector: Float32Array | null): Float32Array => {
    if (vector?.length !== dimensions) throw new Error(`This memory needs vectors of ${dimensions} dimensions.`);
    return vector;
  };
  const byVector = dimensions === null ? null : await indexVectors(grouped.map(([{ vector }]) => checked(vector)));
  const byWords = await indexWords(byVector ? [] : cases.map(([episode]) => searchTextOf(episode)));

  /** A guideline is relevant if it speaks of the case's words, or was drawn from a case like it. */
  function chooseGuidelines(query: string, nearness: Float64Array): Guideline[] {
    if (guidelines.length <= settings.guidelines_sent) return guidelines;
    const bySource = Float64Array.from(guidelines, ({ source_label_ids }) =>
      source_label_ids.reduce((most, id) => Math.max(most, nearness[positionByLabel.get(id) ?? -1] ?? 0), 0),
    );
    const [words, sources] = [asShares(scoreGuidelines(query)), asShares(bySource)];
    const relevance = words.map((share, at) => share + (sources[at] as number));
    const chosen = new Set(findBest(relevance, settings.guidelines_sent, () => true));
    return guidelines.filter((_, at) => chosen.has(at));
  }

  return {
    settings,
    dimensions,
    recall(execution, vector) {
      const query = queryTextOf(execution, settings);
      const nearness = byVector ? byVector(checked(vector)) : byWords(query);
      const own = new Set(siblingKeysOf(execution));
      const isStranger = (at: number): boolean => !cases[at]?.[0].sibling_keys.some((key) => own.has(key));
      const nearest = findBest(nearness, settings.k * MISTAKE_WEIGHT, isStranger).map((at, index) => {
        const found = cases[at] as RememberedCase;
        const weight = found.some(({ judge_was_wrong }) => judge_was_wrong) ? MISTAKE_WEIGHT : 1;
        return { found, rank: (index + 1) / weight };
      });
      const chosen = new Set(nearest.toSorted((a, b) => a.rank - b.rank).slice(0, settings.k));
      return {
        method: settings.embedding ? "embedding" : "lexical",
        guidelines: chooseGuidelines(query, nearness),
        cases: nearest.filter((one) => chosen.has(one)).map(({ found }) => found),
      };
    },
  };
}

/** The positions of the highest scores, highest first. Of equals, the earlier wins. */
function findBest(scores: Float64Array, count: number, isAllowed: (position: number) => boolean): number[] {
  const best: number[] = [];
  let floor = -Infinity;
  for (let position = 0; position < scores.length; position++) {
    const score = scores[position] as number;
    if (score <= floor || !isAllowed(position)) continue;
    best.splice(best.findLastIndex((other) => (scores[other] as number) >= score) + 1, 0, position);
    if (best.length > count) best.pop();
    if (best.length === count) floor = scores[best[count - 1] as number] as number;
  }
  return best;
}

function asShares(scores: Float64Array): Float64Array {
  const [least, most] = [Math.min(...scores), Math.max(...scores)];
  return scores.map((score) => (score - least) / (most - least || 1));
}
