import { searchTextOf } from "@crivo/core/memory/make-episode";
import type { Episode } from "@crivo/core/memory/memory";

/** One vector for each text, or it throws. */
export type Embed = (texts: string[]) => Promise<Float32Array[]>;

const TEXTS_PER_CALL = 32;

/** A text that repeats is embedded once. */
async function embedTexts(texts: readonly string[], embed: Embed): Promise<Float32Array[]> {
  const distinct = [...new Set(texts)];
  const vectors = new Map<string, Float32Array | undefined>();
  for (let from = 0; from < distinct.length; from += TEXTS_PER_CALL) {
    const batch = distinct.slice(from, from + TEXTS_PER_CALL);
    const given = await embed(batch);
    for (const [index, text] of batch.entries()) vectors.set(text, given[index]);
  }
  return texts.map((text) => vectors.get(text) as Float32Array);
}

/** Fills in the vectors that are missing. Blank them all first if the embedding model has changed. */
export async function embedEpisodes(episodes: readonly Episode[], embed: Embed): Promise<Episode[]> {
  const lacking = episodes.filter(({ vector, input }) => vector === null && input !== null);
  const vectors = await embedTexts(lacking.map(searchTextOf), embed);
  const found = new Map(lacking.map((episode, index) => [episode, vectors[index]]));
  const filled = episodes.map((episode) => ({ ...episode, vector: found.get(episode) ?? episode.vector }));
  const lengths = new Set(filled.flatMap(({ vector }) => vector?.length ?? []));
  if (lengths.size > 1) {
    throw new Error(
      `The embedding model has given vectors of ${[...lengths].join(" and ")} dimensions, which can't be compared.`,
    );
  }
  return filled;
}
