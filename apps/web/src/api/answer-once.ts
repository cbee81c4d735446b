import { invalidField } from "@crivo/services/platform/errors";
import { runOnce } from "@crivo/services/platform/idempotency/run-once";
import type { Context } from "@crivo/services/platform/use-cases/context";
import { flagSchema } from "@crivo/services/platform/use-cases/page";
import type { Context as HttpContext } from "hono";
import { readCredential } from "./identify-caller.ts";
import type { Route } from "./route.ts";

export const IDEMPOTENCY_KEY = { name: "Idempotency-Key", pattern: /^[\x20-\x7e]{1,255}$/ };

/** Undefined for a request that has no key, or has no use for one. */
export async function answerOnce(
  http: HttpContext,
  ctx: Context,
  route: Route,
  input: Record<string, unknown>,
): Promise<Response | undefined> {
  const header = http.req.header(IDEMPOTENCY_KEY.name);
  const credential = readCredential(http, ctx);
  // A dry run leaves the key to the real request.
  if (!route.takesKey || header === undefined || !credential || flagSchema.safeParse(input.dry_run).data)
    return undefined;
  // Each key is a row, and a browser's token may write only so much.
  if (ctx.actor.feedbackToken) return undefined;
  // The draft quotes a key, and most clients don't.
  const key = header.replace(/^"(.*)"$/, "$1");
  if (!IDEMPOTENCY_KEY.pattern.test(key)) throw invalidField(IDEMPOTENCY_KEY.name, "issue.idempotency_key");
  const request = [route.method, route.path, input];
  const answer = await runOnce(ctx, { credential, key, request }, (keyed) => route.useCase(keyed, input));
  return http.body(answer, route.status ?? 200, { "content-type": "application/json" });
}
