import type { Readable } from "node:stream";

/** A message follows one byte that says whether it is compressed, and four that give its length. */
const PREFIX_BYTES = 5;

export class BadFrame extends Error {
  constructor() {
    super("An export is one whole gRPC message.");
  }
}

export type Frame = { isCompressed: boolean; length: number; body: AsyncIterable<Buffer> };

/** Reads only the prefix. The body throws `BadFrame` rather than give more or fewer bytes than `length`. */
export async function readFrame(stream: Readable): Promise<Frame> {
  const chunks: AsyncIterator<Buffer> = stream[Symbol.asyncIterator]();
  let head = Buffer.alloc(0);
  while (head.length < PREFIX_BYTES) {
    const next = await chunks.next();
    if (next.done) throw new BadFrame();
    head = Buffer.concat([head, next.value]);
  }
  const length = head.readUInt32BE(1);

  async function* body(): AsyncGenerator<Buffer> {
    let left = length;
    let chunk: Buffer | undefined = head.subarray(PREFIX_BYTES);
    for (; chunk; chunk = (await chunks.next()).value) {
      left -= chunk.length;
      if (left < 0) throw new BadFrame();
      yield chunk;
    }
    if (left > 0) throw new BadFrame();
  }
  return { isCompressed: head[0] !== 0, length, body: body() };
}

export function toFrame(message: Buffer): Buffer {
  const prefix = Buffer.alloc(PREFIX_BYTES);
  prefix.writeUInt32BE(message.length, 1);
  return Buffer.concat([prefix, message]);
}
