import { searchTextOf } from "@crivo/core/memory/make-episode";
import type { Episode } from "@crivo/core/memory/memory";

/** One vector for each text, or it throws. */
export type Embed = (texts: string[]) => Promise<Float32Array[]>;

const TEXTS_PER_CALL = 32;

/** Fills in the vectors that are missing. Blank them all first if the embedding model has changed. */
export async function embedEpisodes(episodes: readonly Episode[], embed: Embed): Promise<Episode[]> {
  const lacks = ({ vector, input }: Episode): boolean => vector === null && input !== null;
  // A text that repeats is embedded once.
  const texts = [...new Set(episodes.filter(lacks).map(searchTextOf))];
  const vectors = new Map<string, Float32Array | undefined>();
  for (let from = 0; from < texts.length; from += TEXTS_PER_CALL) {
    const batch = texts.slice(from, from + TEXTS_PER_CALL);
    const given = await embed(batch);
    for (const [index, text] of batch.entries()) vectors.set(text, given[index]);
  }
  const filled = episodes.map((one) => (lacks(one) ? { ...one, vector: vectors.get(searchTextOf(one)) ?? null } : one));
  const lengths = new Set(filled.flatMap(({ vector }) => vector?.length ?? []));
  if (lengths.size > 1) {
    throw new Error(
      `The embedding model has given vectors of ${[...lengths].join(" and ")} dimensions, which can't be compared.`,
    );
  }
  return filled;
}
