/** How much of a file is looked at to tell its format and find its header. */
export const HEAD_SIZE = 65_536;

export type OpenFile = {
  name: string;
  head: Uint8Array;
  /** The whole file, `head` included. It can be read once. */
  bytes: AsyncIterable<Uint8Array>;
  /** The same before `bytes` is read, which gives it again: what is looked at stays in memory until then. */
  peek(): AsyncIterable<Uint8Array>;
  close(): Promise<void>;
};

export async function openFile(source: AsyncIterable<Uint8Array>, name: string): Promise<OpenFile> {
  const chunks = (async function* () {
    yield* source;
  })();
  const taken: Uint8Array[] = [];
  const head = new Uint8Array(HEAD_SIZE);
  let size = 0;
  while (size < HEAD_SIZE) {
    const next = await chunks.next();
    if (next.done) break;
    taken.push(next.value);
    head.set(next.value.subarray(0, HEAD_SIZE - size), size);
    size += next.value.length;
  }
  async function* whole(): AsyncGenerator<Uint8Array> {
    yield* taken.splice(0);
    yield* chunks;
  }
  async function* peek(): AsyncGenerator<Uint8Array> {
    yield* taken.slice();
    for (let next = await chunks.next(); !next.done; next = await chunks.next()) {
      taken.push(next.value);
      yield next.value;
    }
  }
  return { name, head: head.subarray(0, size), bytes: whole(), peek, close: async () => void (await chunks.return()) };
}

export function isZip({ head }: OpenFile): boolean {
  return head[0] === 0x50 && head[1] === 0x4b && head[2] === 3 && head[3] === 4;
}
