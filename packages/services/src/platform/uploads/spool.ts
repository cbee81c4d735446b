import { randomUUID } from "node:crypto";
import { type FileHandle, open, unlink } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { MAX_EXECUTIONS_PER_REQUEST } from "@crivo/core/executions/execution";
import type { Place } from "@crivo/core/files/seen-ids";
import { parseJson } from "@crivo/core/values/json";

/** Well under the server's limit, to keep memory low on both sides. A larger execution travels alone. */
const BATCH_BYTES = 4 * 2 ** 20;

export type Batch = { body: Uint8Array; places: Place[] };

/**
 * Checked executions, waiting on disk as request bodies. What is sent is then exactly what was checked, even when the
 * input is a pipe or a log that is still growing.
 */
export class Spool {
  readonly #file: FileHandle;
  readonly #sizes: { bodyBytes: number; placesBytes: number }[] = [];
  #pending = { texts: [] as string[], places: [] as Place[], bytes: 0 };

  constructor(file: FileHandle) {
    this.#file = file;
  }

  static async open(): Promise<Spool> {
    const path = join(tmpdir(), `crivo-import-${randomUUID()}`);
    const file = await open(path, "wx+", 0o600);
    // With no name, it is gone when the process ends, however that happens.
    await unlink(path);
    return new Spool(file);
  }

  static executionsOf({ body }: Batch): unknown[] {
    return (parseJson(new TextDecoder().decode(body)) as { executions: unknown[] }).executions;
  }

  get batchCount(): number {
    return this.#sizes.length;
  }

  async add(json: string, bytes: number, place: Place): Promise<void> {
    const isFull = this.#pending.texts.length === MAX_EXECUTIONS_PER_REQUEST;
    if (isFull || this.#pending.bytes + bytes > BATCH_BYTES) await this.flush();
    this.#pending.texts.push(json);
    this.#pending.places.push(place);
    this.#pending.bytes += bytes;
  }

  async flush(): Promise<void> {
    if (!this.#pending.texts.length) return;
    const body = Buffer.from(`{"executions":[${this.#pending.texts.join(",")}]}`);
    const places = Buffer.from(JSON.stringify(this.#pending.places));
    this.#pending = { texts: [], places: [], bytes: 0 };
    await this.#file.appendFile(body);
    await this.#file.appendFile(places);
    this.#sizes.push({ bodyBytes: body.length, placesBytes: places.length });
  }

  async *batches(): AsyncGenerator<Batch> {
    let position = 0;
    for (const { bodyBytes, placesBytes } of this.#sizes) {
      const buffer = Buffer.alloc(bodyBytes + placesBytes);
      await this.#file.read({ buffer, position });
      position += buffer.length;
      yield { body: buffer.subarray(0, bodyBytes), places: JSON.parse(buffer.toString("utf8", bodyBytes)) };
    }
  }

  close(): Promise<void> {
    return this.#file.close();
  }
}
