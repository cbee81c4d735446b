/** Gives each vector's cosine with a query. The search is exact, so a version always recalls the same cases. */
export function indexVectors(vectors: readonly Float32Array[]): (query: Float32Array) => Float64Array {
  const norms = Float64Array.from(vectors, (vector) => Math.sqrt(dot(vector, vector)));
  return (query) => {
    const norm = Math.sqrt(dot(query, query));
    return norms.map((own, position) => dot(vectors[position] as Float32Array, query) / (own * norm));
  };
}

/** Four sums, so that the processor need not wait for one addition before the next. */
function dot(a: Float32Array, b: Float32Array): number {
  let first = 0;
  let second = 0;
  let third = 0;
  let fourth = 0;
  let at = 0;
  for (const end = a.length - 3; at < end; at += 4) {
    first += (a[at] as number) * (b[at] as number);
    second += (a[at + 1] as number) * (b[at + 1] as number);
    third += (a[at + 2] as number) * (b[at + 2] as number);
    fourth += (a[at + 3] as number) * (b[at + 3] as number);
  }
  for (; at < a.length; at++) first += (a[at] as number) * (b[at] as number);
  return first + second + third + fourth;
}
