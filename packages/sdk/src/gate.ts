import { setTimeout as sleep } from "node:timers/promises";
import type { GateAnswer, GateQuestion, Rollback, RollbackRequest, Sweep } from "./api-types.ts";
import { CrivoError } from "./errors.ts";
import { isObject, isTransient, type Reply, readReply, type Transport, toFailure, untrusted } from "./transport.ts";

const STATUS_BY_VERDICT = new Map<unknown, number>(
  Object.entries({ pass: 200, fail: 409, inconclusive: 409, error: 503 }),
);
const REQUEST_TIMEOUT_MS = 30_000;

/** The gate takes a sweep as its cutoff for 30 minutes; this leaves a margin. */
const CUTOFF_LIFE_MS = 28 * 60_000;

/** A run that is judged to add a score may give none, and then another is needed. This limits how often that repeats. */
const MAX_TOP_UPS = 5;

export type GateOptions = Omit<GateQuestion, "sweep_id"> & {
  /** First judge whatever the gate lacks of the runs so far, and ignore later traffic. */
  wait?: boolean;
  /** How long `wait` may take. Default 900,000. */
  timeoutMs?: number;
};

/** The gate answered, and not with a pass. */
export class GateRefusedError extends CrivoError {
  override name = "GateRefusedError";
  readonly answer: GateAnswer;

  constructor(answer: GateAnswer) {
    const { agent, version, to, verdict, reasons } = answer;
    const why = reasons.map(({ message, remedy }) => ` ${message} ${remedy}`).join("");
    super("gate_refused", `${agent} ${version} may not enter ${to} (${verdict}).${why}`);
    this.answer = answer;
  }
}

type Path = "gate/checks" | "promotions";

/** Returns only a pass. */
export async function passGate(transport: Transport, path: Path, options: GateOptions): Promise<GateAnswer> {
  const { agent, version, to, wait, timeoutMs = 900_000 } = options;
  const question = { agent, version, to };
  const until = Date.now() + timeoutMs;
  const ask = async (sweep_id?: string): Promise<GateAnswer> =>
    readAnswer(await post(transport, path, { ...question, sweep_id }), question, path === "promotions");
  const answer = await (wait ? sweepAndAsk({ sweep: () => sweepFor(transport, question, until), ask }, until) : ask());
  if (!answer.allowed) throw new GateRefusedError(answer);
  return answer;
}

/** Never retried: without a version, a second request could go back one step further. */
export async function rollBack(transport: Transport, request: RollbackRequest): Promise<Rollback> {
  return readReply<Rollback>(
    await post(transport, "rollbacks", request),
    ({ agent, to, version, moved, open_blocks }) =>
      agent === request.agent &&
      to === request.to &&
      typeof version === "string" &&
      version === (request.version ?? version) &&
      typeof moved === "boolean" &&
      Array.isArray(open_blocks),
  );
}

function post(transport: Transport, path: string, body: object): Promise<Reply> {
  return transport.send({ method: "POST", path, body: JSON.stringify(body), timeoutMs: REQUEST_TIMEOUT_MS });
}

/** Throws unless the reply answers this question, and its status and all its fields agree. */
export function readAnswer(reply: Reply, asked: GateQuestion, promotes: boolean): GateAnswer {
  if (!isAnswer(reply.body)) throw toFailure(reply);
  const contradiction = findContradiction(reply.body, reply.status, asked, promotes);
  if (contradiction) throw untrusted(reply, contradiction);
  return reply.body;
}

function isAnswer(body: unknown): body is GateAnswer {
  const isReason = (reason: unknown): boolean =>
    isObject(reason) &&
    STATUS_BY_VERDICT.has(reason.verdict) &&
    [reason.code, reason.message, reason.remedy].every((text) => typeof text === "string");
  const hasPlan = (risk: unknown): boolean => isObject(risk) && Array.isArray(risk.plan) && risk.plan.every(isObject);
  return (
    isObject(body) &&
    STATUS_BY_VERDICT.has(body.verdict) &&
    (body.decision_id === null || typeof body.decision_id === "string") &&
    (body.moved === undefined || typeof body.moved === "boolean") &&
    Array.isArray(body.reasons) &&
    body.reasons.every(isReason) &&
    (body.risks === undefined || (Array.isArray(body.risks) && body.risks.every(hasPlan)))
  );
}

function findContradiction(
  answer: GateAnswer,
  status: number,
  asked: GateQuestion,
  promotes: boolean,
): string | undefined {
  const { verdict, allowed, moved } = answer;
  const isAsked = (["agent", "version", "to"] as const).every((name) => answer[name] && answer[name] === asked[name]);
  if (!isAsked) return `it is about ${answer.agent} ${answer.version} to ${answer.to}, which was not asked`;
  if (status !== STATUS_BY_VERDICT.get(verdict)) return `its status contradicts the verdict "${verdict}"`;
  if (allowed !== (verdict === "pass")) return `allowed is ${allowed} though the verdict is "${verdict}"`;
  if (verdict !== "error" && !answer.decision_id) return "it names no stored decision";
  if (allowed && answer.reasons.some((reason) => reason.verdict !== "pass")) return "it passes with a reason to refuse";
  if (!allowed && moved) return "it refuses and says that the version moved";
  if (allowed && promotes && moved === undefined) return "it does not say whether the version moved";
  return undefined;
}

type Followed = { verdict: string; reasons: { code: string }[]; risks?: { plan: { action: string }[] }[] | undefined };

type WaitingSteps<Answer> = {
  /** Gives the sweep once it is done, or undefined if there is nothing to sweep. */
  sweep(): Promise<{ id: string; topped_up?: number | null } | undefined>;
  ask(sweepId?: string): Promise<Answer>;
  onPending?(): void;
};

/** Has what the gate lacks judged, then asks with that sweep as the cutoff, for as long as work is still pending. */
export async function sweepAndAsk<Answer extends Followed>(
  { sweep, ask, onPending }: WaitingSteps<Answer>,
  until: number,
): Promise<Answer> {
  for (let round = 1; ; round++) {
    const cutoffExpiresAt = Date.now() + CUTOFF_LIFE_MS;
    const swept = await sweep();
    if (!swept) return ask();

    // Each question stores a decision, so the pauses grow.
    for (let delayMs = 500; Date.now() < cutoffExpiresAt; delayMs = Math.min(delayMs * 2, 15_000)) {
      const answer = await ask(swept.id);
      const has = (code: string): boolean => answer.reasons.some((reason) => reason.code === code);
      if (answer.verdict !== "inconclusive" || Date.now() + delayMs > until) return answer;
      if (!has("evaluation_pending")) {
        const lacksScores = swept.topped_up && has("insufficient_evidence") && !has("unjudged");
        // A sweep retries errors only at its end, and their scores can leave the bounds in need of more runs.
        const plansJudging = answer.risks?.some(({ plan }) => plan.some(({ action }) => action === "judge"));
        if (round < MAX_TOP_UPS && (lacksScores || plansJudging)) break;
        return answer;
      }
      onPending?.();
      await sleep(delayMs);
    }
  }
}

/** The server knows no such agent or environment, and the gate has its own answer for that. */
export function hasNothingToSweep(reply: Reply): boolean {
  return (reply.status === 404 || reply.status === 422) && toFailure(reply).code !== "unexpected_reply";
}

async function sweepFor(transport: Transport, asked: GateQuestion, until: number): Promise<Sweep | undefined> {
  const started = await post(transport, "sweeps", asked);
  if (hasNothingToSweep(started)) return undefined;
  const { id } = readReply<Sweep>(started, (sweep) => typeof sweep.id === "string" && sweep.id !== "");
  const path = `sweeps/${encodeURIComponent(id)}`;
  let state = "";
  for (let delayMs = 100; Date.now() < until; delayMs = Math.min(delayMs * 1.5, 2000)) {
    try {
      const timeoutMs = Math.max(1, Math.min(REQUEST_TIMEOUT_MS, until - Date.now()));
      const reply = await transport.send({ method: "GET", path, timeoutMs });
      const sweep = readReply<Sweep>(reply, (body) => body.id === id);
      if (sweep.status === "done") return sweep;
      if (sweep.status === "failed") throw new CrivoError("sweep_failed", `Sweep ${id} failed: ${sweep.error}`);
      state = `${sweep.queued} evaluations are queued. Check that a worker runs and the judge answers.`;
      if (sweep.awaiting_scorers && !sweep.queued)
        state = `${sweep.awaiting_scorers} evaluations wait for your scorer.`;
    } catch (error) {
      if (!isTransient(error)) throw error;
      state = (error as Error).message;
    }
    await sleep(Math.max(0, Math.min(delayMs, until - Date.now())));
  }
  throw new CrivoError("timeout", `Sweep ${id} was not done in time. ${state}`);
}
