import type { GateAnswer, Verdict } from "@crivo/core/gate/answer";
import { exportList } from "@crivo/services/evidence/exports/export-list";
import { newSessionView } from "@crivo/services/governance/access/sessions";
import { authorize } from "@crivo/services/platform/use-cases/actor";
import type { Context, Services } from "@crivo/services/platform/use-cases/context";
import type { AttachmentFile } from "@crivo/services/records/attachments/load-attachments";
import { refuseAfter } from "@crivo/services/release/gate/ask-gate";
import { withinDeadline } from "@crivo/services/release/gate/within-deadline";
import type { Context as HttpContext } from "hono";
import { deleteCookie } from "hono/cookie";
import { answerOnce } from "./answer-once.ts";
import { answerWithAttachment } from "./answer-with-attachment.ts";
import { answerWithFile } from "./answer-with-export.ts";
import { handleUpload } from "./handle-upload.ts";
import { identifyCaller, refuseOtherSites } from "./identify-caller.ts";
import { countAgainstAddress } from "./limit-rate.ts";
import { readInput } from "./read-input.ts";
import type { Route } from "./route.ts";
import { readVisitor, sessionCookieName, sessionCookieOptions, setSessionCookies } from "./session-cookie.ts";

/** 200 only for a pass, so that `curl --fail` is safe. */
const STATUS_OF_VERDICT = { pass: 200, fail: 409, inconclusive: 409, error: 503 } as const satisfies Record<
  Verdict,
  number
>;

export async function handleRoute(http: HttpContext, services: Services, route: Route): Promise<Response> {
  if (route.reply === "gate") return answerForGate(http, services, route);
  const ctx = await admit(http, { ...services, visitor: readVisitor(http, services) }, route);
  const input = await readInput(http, route);
  if (route.isList && "format" in input)
    return answerWithFile(http, ctx, route, await exportList(ctx, route.useCase, input));
  if (route.upload) return handleUpload(http, ctx, route);
  const once = await answerOnce(http, ctx, route, input);
  if (once) return once;
  const output = await route.useCase(ctx, input);

  if (route.reply === "attachment") return answerWithAttachment(output as AttachmentFile);
  if (route.reply === "lines")
    return answerWithFile(http, ctx, route, { format: "jsonl", body: output as ReadableStream<Uint8Array> });
  if (route.reply === "start-session") {
    const session = newSessionView.parse(output);
    setSessionCookies(http, services, session);
    return http.json({ expires_at: session.expires_at });
  }
  if (route.reply === "end-session") deleteCookie(http, sessionCookieName(services), sessionCookieOptions(services));
  return http.json(output as object, route.status ?? 200);
}

/** The use case checks the permission too. Checking here first spares reading the body of a caller who will be refused. */
async function admit(
  http: HttpContext,
  services: Services,
  { useCase: { permission }, forBrowsers }: Route,
): Promise<Context> {
  if (permission === "public") {
    refuseOtherSites(http, services);
    countAgainstAddress(http, services);
    // A public use case is typed to take the services alone.
    return services as Context;
  }
  const ctx = await identifyCaller(http, services, forBrowsers);
  if (permission !== "authenticated") authorize(ctx.actor, permission);
  return ctx;
}

/** Looking up the key is one of the gate's reads: if it fails or hangs, the answer is still a refusal in the gate's form. */
async function answerForGate(http: HttpContext, services: Services, route: Route): Promise<Response> {
  let ctx: Context;
  try {
    ctx = await withinDeadline(services.gateDeadlineMs, () => admit(http, services, route));
  } catch (error) {
    const refusal = refuseAfter(services, error);
    const { agent, version, to } = await readInput(http, route);
    services.metrics.gateAnswers.inc({ verdict: "error" });
    return http.json({ decision_id: null, ...refusal, agent, version, to }, STATUS_OF_VERDICT.error);
  }
  const answer = (await route.useCase(ctx, await readInput(http, route))) as GateAnswer;
  services.metrics.gateAnswers.inc({ verdict: answer.verdict });
  return http.json(answer, STATUS_OF_VERDICT[answer.verdict]);
}
