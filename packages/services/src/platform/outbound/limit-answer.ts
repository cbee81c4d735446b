const MIB = 2 ** 20;

/** Reads the answer whole, and gives it back unless it is larger than this once decompressed. */
export async function limitAnswer(response: Response, maxMib: number): Promise<Response> {
  if (!response.body) return response;
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of response.body) {
    size += chunk.byteLength;
    if (size > maxMib * MIB) throw new Error(`its answer is larger than ${maxMib} MiB`);
    chunks.push(chunk);
  }
  return new Response(Buffer.concat(chunks), { status: response.status, headers: [...response.headers] });
}
