import { MAX_UPLOAD_BYTES } from "@crivo/core/files/upload";
import { phrase } from "@crivo/core/wording/phrase";
import { ServiceError, serviceError } from "@crivo/services/platform/errors";
import type { Upload } from "@crivo/services/platform/uploads/upload";
import type { Context } from "@crivo/services/platform/use-cases/context";
import type { Context as HttpContext } from "hono";
import { problem, problemOf } from "./problems.ts";
import { readInput, refuseEncoded } from "./read-input.ts";
import type { Route } from "./route.ts";

export const PROGRESS_TYPE = "application/x-ndjson";

/**
 * Gives a use case the body as a stream. A caller that accepts JSON Lines gets a 200 as soon as there is progress to
 * tell, and then lines: `{progress}` any number of times, and last `{result}` or `{problem}`.
 */
export async function handleUpload(http: HttpContext, ctx: Context, route: Route): Promise<Response> {
  const request = http.req.raw;
  refuseUnreadable(request.headers);
  const input = await readInput(http, route);
  const run = async (onProgress: Upload["onProgress"]): Promise<unknown> => {
    try {
      const output = await route.useCase(ctx, {
        ...input,
        upload: { bytes: read(request), signal: request.signal, onProgress },
      });
      // A preview reads only the start.
      for await (const _ of read(request));
      return output;
    } catch (error) {
      // A browser reads no answer until it has sent everything.
      if (error instanceof ServiceError && error.kind !== "too_large") for await (const _ of read(request));
      throw request.signal.aborted ? serviceError("malformed_body.upload") : error;
    }
  };
  if (!request.headers.get("accept")?.includes(PROGRESS_TYPE)) return http.json((await run(() => {})) as object);

  const { readable, writable } = new TextEncoderStream();
  const writer = writable.getWriter();
  // Writing fails once the caller has gone, which the use case learns from the signal.
  const send = (line: object): void => void writer.write(`${JSON.stringify(line)}\n`).catch(() => {});
  const started = Promise.withResolvers<void>();
  const result = run((progress) => {
    started.resolve();
    send({ progress });
  });
  await Promise.race([started.promise, result]);

  void result
    .then(
      (output) => send({ result: output }),
      async (error: unknown) => send({ problem: await toProblem(ctx, error).json() }),
    )
    .then(() => writer.close())
    .catch(() => {});
  // The second header asks nginx not to hold the lines back.
  return new Response(readable, { headers: { "content-type": PROGRESS_TYPE, "x-accel-buffering": "no" } });
}

function toProblem({ log }: Context, error: unknown): Response {
  if (error instanceof ServiceError) return problemOf(error);
  log.error({ err: error }, "an upload failed");
  return problem(500, "internal_error", phrase("internal_error.upload"));
}

function refuseUnreadable(headers: Headers): void {
  if (Number(headers.get("content-length")) > MAX_UPLOAD_BYTES) throw tooLarge();
  refuseEncoded(headers);
  if (/^multipart\//i.test(headers.get("content-type") ?? "")) throw serviceError("malformed_body.form");
}

/** Reads on from where the last reader stopped. */
async function* read({ body }: Request): AsyncGenerator<Uint8Array> {
  let size = 0;
  try {
    for await (const chunk of body?.values({ preventCancel: true }) ?? []) {
      size += chunk.length;
      if (size > MAX_UPLOAD_BYTES) break;
      yield chunk;
    }
  } catch {
    throw serviceError("malformed_body.upload");
  }
  if (size > MAX_UPLOAD_BYTES) throw tooLarge();
}

function tooLarge(): ServiceError {
  return serviceError("body_too_large.file", { gib: MAX_UPLOAD_BYTES / 2 ** 30 });
}
