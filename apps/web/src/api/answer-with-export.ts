import type { ExportFormat } from "@crivo/services/evidence/exports/export-list";
import type { Context } from "@crivo/services/platform/use-cases/context";
import type { Context as HttpContext } from "hono";
import type { Route } from "./route.ts";

export const EXPORT_TYPES = { csv: "text/csv", jsonl: "application/jsonl" } satisfies Record<ExportFormat, string>;

/** For a list's `?format=`, and for a route that answers in JSON Lines. */
export async function answerWithFile(
  http: HttpContext,
  ctx: Context,
  route: Route,
  { format, total, body }: { format: ExportFormat; total?: number; body: ReadableStream<Uint8Array> },
): Promise<Response> {
  const subject = route.path.match(/(?<=\/)[\w-]+/g)?.join("-");
  const headers = {
    "content-type": `${EXPORT_TYPES[format]}; charset=utf-8`,
    "content-disposition": `attachment; filename="${subject}-${ctx.now().toISOString().slice(0, 10)}.${format}"`,
    ...(total !== undefined && { "x-total-count": String(total) }),
  };
  // Nobody will read the body, so let go of the database at once.
  if (http.req.raw.method === "HEAD" || http.req.raw.signal.aborted) await body.cancel();
  return new Response(http.req.raw.method === "HEAD" ? null : body, { headers });
}
