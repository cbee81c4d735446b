import { type GateAnswer, gateAnswerSchema } from "@crivo/core/gate/answer";
import { decideGate, type GateDecision, refuseOnError } from "@crivo/core/gate/decide-gate";
import { gateFactsSchema } from "@crivo/core/gate/facts";
import { phrase } from "@crivo/core/wording/phrase";
import type { Transaction } from "#platform/database/connect";
import { execute } from "#platform/database/sql";
import { ServiceError } from "#platform/errors";
import { authorizeAgent } from "#platform/use-cases/actor";
import type { Context } from "#platform/use-cases/context";
import { defineUseCase } from "#platform/use-cases/use-case";
import { findHolder } from "#records/agents/find-agents";
import { type GateQuestion, type GateReading, gateQuestionSchema, readGateFacts } from "#release/facts/read-facts";
import { moveVersion } from "#release/promotions/move-version";
import { decideOnEvidence } from "./decide-on-evidence.ts";
import { storeDecision } from "./store-decision.ts";
import { DeadlineError, withinDeadline } from "./within-deadline.ts";

type Purpose = "check" | "promotion";

/** How long a refusal waits for its own record, on a database that has just failed. */
const RECORD_ERROR_MS = 500;

export const checkGate = defineUseCase({
  summary: "Ask whether a version may enter an environment; nothing moves",
  permission: "gate:check",
  input: gateQuestionSchema,
  output: gateAnswerSchema,
  run: (ctx, question) => askGate(ctx, question, "check"),
});

export const promoteVersion = defineUseCase({
  summary: "Ask the gate, and on a pass move the version in the same transaction",
  permission: "promote",
  input: gateQuestionSchema,
  output: gateAnswerSchema,
  run: (ctx, question) => askGate(ctx, question, "promotion"),
});

export const previewGate = defineUseCase({
  summary: "See what the gate would say now. It stores no decision and always answers 200, so it is not for CI",
  permission: "read",
  input: gateQuestionSchema,
  output: gateAnswerSchema
    .pick({ verdict: true, reasons: true, waivers: true, risks: true })
    .required()
    .extend({ facts: gateFactsSchema.nullable() }),
  async run(ctx, question) {
    authorizeAgent(ctx.actor, question.agent);
    try {
      const { facts } = await inGateTransaction(ctx, (tx) => readGateFacts(tx, ctx, question));
      const { verdict, reasons, waivers, risks } = decideGate(facts);
      return { verdict, reasons, waivers, risks, facts };
    } catch (error) {
      const { verdict, reasons, waivers, risks } = refuseAfter(ctx, error);
      return { verdict, reasons, waivers, risks, facts: null };
    }
  },
});

async function askGate(ctx: Context, question: GateQuestion, purpose: Purpose): Promise<GateAnswer> {
  const { agent, version, to } = question;
  authorizeAgent(ctx.actor, agent);
  const answer = (decision: GateDecision, decision_id: string | null, moved: boolean): GateAnswer => ({
    decision_id,
    ...decision,
    agent,
    version,
    to,
    ...(purpose === "promotion" && { moved }),
  });

  try {
    return await inGateTransaction(ctx, async (tx) => {
      const reading = await readGateFacts(tx, ctx, question);
      const first = { ...reading, decision: decideGate(reading.facts) };
      const mayMove = purpose === "promotion" && first.decision.allowed && !(await isHolder(tx, reading));
      const decided = mayMove ? await decideOnEvidence(tx, ctx.orgId, reading) : first;
      const { decision } = decided;
      const decisionId = await storeDecision(tx, ctx, question, purpose, decided);
      if (!mayMove || !decision.allowed || !reading.version) return answer(decision, decisionId, false);
      const move = { agent, version: reading.version, environment: reading.environment, decisionId };
      return answer(
        decision,
        decisionId,
        await moveVersion(tx, ctx, { ...move, kind: "promotion", risks: decision.risks }),
      );
    });
  } catch (error) {
    const decision = refuseAfter(ctx, error);
    const recording = withinDeadline(RECORD_ERROR_MS, () =>
      storeDecision(ctx.db, ctx, question, purpose, { decision, facts: null, version: null }),
    );
    return answer(decision, await recording.catch(() => null), false);
  }
}

async function isHolder(tx: Transaction, { version, environment }: GateReading): Promise<boolean> {
  if (!version) return false;
  return (await findHolder(tx, version.agent_id, environment.name))?.agent_version_id === version.id;
}

/** Once the deadline has passed the caller has been refused, so the transaction must never commit. */
export function inGateTransaction<T>(ctx: Context, work: (tx: Transaction) => Promise<T>): Promise<T> {
  return withinDeadline(ctx.gateDeadlineMs, (deadline) =>
    ctx.db.$transaction(
      async (tx) => {
        // So that a stuck query lets go of its locks too.
        await execute(tx)`SELECT set_config('statement_timeout', ${String(ctx.gateDeadlineMs)}, true)`;
        const result = await work(tx);
        deadline.throwIfAborted();
        return result;
      },
      { timeout: ctx.gateDeadlineMs * 2 },
    ),
  );
}

/** Invalid input is an error for the caller to fix. Any other failure is a refusal. */
export function refuseAfter(
  { log, gateDeadlineMs: ms }: Pick<Context, "log" | "gateDeadlineMs">,
  error: unknown,
): GateDecision {
  if (error instanceof ServiceError) {
    if (error.code !== "signing_key_unreadable") throw error;
    return refuseOnError(phrase("gate.cannot_sign", { cause: error.phrase }));
  }
  log.error({ err: error }, "the gate could not decide");
  return refuseOnError(
    error instanceof DeadlineError ? phrase("gate.too_slow", { ms }) : phrase("gate.database_failed"),
  );
}
