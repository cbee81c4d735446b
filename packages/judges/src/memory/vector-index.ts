import { mapInTurns } from "./in-turns.ts";

const LANES = 8;

/**
 * Scores each vector by its cosine with a query, times the query's own length. The search is exact, so a version always
 * recalls the same cases. Eight vectors are interleaved and summed side by side, which shares each read of the query.
 */
export async function indexVectors(vectors: readonly Float32Array[]): Promise<(query: Float32Array) => Float64Array> {
  const count = vectors.length;
  const dimensions = vectors[0]?.length ?? 0;
  const rows = Math.ceil(count / LANES) * LANES;
  const matrix = new Float32Array(rows * dimensions);
  await mapInTurns(vectors, (vector, position) => {
    const norm = Math.sqrt(vector.reduce((sum, part) => sum + part * part, 0));
    const start = (position - (position % LANES)) * dimensions + (position % LANES);
    for (let at = 0; at < dimensions; at++) matrix[start + at * LANES] = (vector[at] as number) / norm;
  });
  return (query) => multiply(matrix, Float64Array.from(query), new Float64Array(rows)).subarray(0, count);
}

function multiply(matrix: Float32Array, query: Float64Array, scores: Float64Array): Float64Array {
  for (let row = 0, cell = 0; row < scores.length; row += LANES) {
    let [a, b, c, d, e, f, g, h] = [0, 0, 0, 0, 0, 0, 0, 0];
    for (let at = 0; at < query.length; at++, cell += LANES) {
      const part = query[at] as number;
      a += part * (matrix[cell] as number);
      b += part * (matrix[cell + 1] as number);
      c += part * (matrix[cell + 2] as number);
      d += part * (matrix[cell + 3] as number);
      e += part * (matrix[cell + 4] as number);
      f += part * (matrix[cell + 5] as number);
      g += part * (matrix[cell + 6] as number);
      h += part * (matrix[cell + 7] as number);
    }
    scores.set([a, b, c, d, e, f, g, h], row);
  }
  return scores;
}
