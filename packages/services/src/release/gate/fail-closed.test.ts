import { setTimeout as sleep } from "node:timers/promises";
import pg from "pg";
import { afterEach, expect, test, vi } from "vitest";
import { lockAgents } from "#platform/database/locks";
import { GOVERNED, runs } from "#testing/fixtures";
import { useTestInstall } from "#testing/test-install";
import { promoteVersion } from "./ask-gate.ts";
import { getGateDecision, listPromotions } from "./read-history.ts";

const { newOrg, databaseUrl } = await useTestInstall();
const send = pg.Client.prototype.query;
const REFUSAL = { allowed: false, verdict: "error", moved: false, reasons: [{ code: "internal_error" }] };

afterEach(() => vi.restoreAllMocks());

/** A promotion that would pass and that makes every kind of read: a cutoff, an earlier environment, evidence and alerts. */
async function passingPromotion() {
  const org = await newOrg();
  await org.apply(GOVERNED);
  const sweep_id = await org.judged([...runs(10, "v1"), ...runs(10, "v2")]);
  await org.promote("v1");
  await org.promote("v2");
  return {
    org,
    promote: (version: string, gateDeadlineMs = org.admin.gateDeadlineMs) =>
      promoteVersion({ ...org.admin, gateDeadlineMs }, { agent: "support", version, to: "production", sweep_id }),
    moves: async (version: string) =>
      (await listPromotions(org.admin, { version })).data.filter(({ to }) => to === "production"),
  };
}

/** Sits in the PostgreSQL driver, so that it meets every statement, whichever code sends it. */
function interceptStatements(intercept: (text: string, index: number, client: pg.Client) => Promise<void> | undefined) {
  let count = 0;
  return vi.spyOn(pg.Client.prototype, "query").mockImplementation(function (this: pg.Client, ...args) {
    const issue = intercept(args[0].text ?? args[0], count++, this);
    return issue ? issue.then(() => send.apply(this, args)) : send.apply(this, args);
  });
}

async function fail(text: string, client: pg.Client) {
  // A COMMIT that fails ends its transaction.
  if (text === "COMMIT") await send.call(client, "ROLLBACK");
  throw new Error("scripted failure");
}

async function statementsOf(promote: () => Promise<unknown>) {
  const statements: string[] = [];
  const spy = interceptStatements((text) => void statements.push(text));
  expect(await promote()).toMatchObject({ allowed: true, moved: true });
  spy.mockRestore();
  for (const table of [
    "environments",
    "sweeps",
    "agents",
    "promotions",
    "policies",
    "evaluations",
    "ingest_batches",
    "alerts",
    "gate_decisions",
  ]) {
    expect(statements.join()).toContain(table);
  }
  return statements;
}

test("refuses, and moves nothing, when any one of its statements throws", async () => {
  const { promote, moves } = await passingPromotion();
  const statements = await statementsOf(() => promote("v1"));

  for (const [invalid, text] of statements.entries()) {
    const spy = interceptStatements((sent, index, client) => (index === invalid ? fail(sent, client) : undefined));
    expect(await promote("v2"), text).toMatchObject(REFUSAL);
    spy.mockRestore();
    expect(await moves("v2"), text).toEqual([]);
  }
  expect(await promote("v2")).toMatchObject({ allowed: true, moved: true });
});

test("refuses in time when any one of its statements hangs, and moves nothing when it comes back", async () => {
  const { promote, moves } = await passingPromotion();
  const statements = await statementsOf(() => promote("v1"));

  // A COMMIT that is already on its way can't be called back; asking again then says that the version is there.
  for (const [invalid, text] of statements.slice(0, statements.indexOf("COMMIT")).entries()) {
    const hang = Promise.withResolvers<void>();
    const spy = interceptStatements((_, index) => (index === invalid ? hang.promise : undefined));
    expect(await promote("v2", 400), text).toMatchObject(REFUSAL);
    hang.resolve();
    // Until it has ended, the abandoned transaction could take the next round's hang.
    await vi.waitFor(() => expect(spy.mock.calls.map(([query]) => query.text)).toContain("ROLLBACK"), 60_000);
    spy.mockRestore();
    expect(await moves("v2"), text).toEqual([]);
  }
}, 120_000);

test("refuses after five seconds behind a real lock, and stores the refusal", async () => {
  const { org, moves } = await passingPromotion();
  const blocker = new pg.Client(databaseUrl);
  await blocker.connect();
  await blocker.query("BEGIN; LOCK TABLE alerts");
  const answer = await org.promote("v1", "production").finally(() => blocker.end());

  expect(answer).toMatchObject({ ...REFUSAL, reasons: [{ message: expect.stringContaining("5 seconds") }] });
  expect(await getGateDecision(org.admin, { id: answer.decision_id })).toMatchObject({ verdict: "error", facts: null });
  expect(await moves("v1")).toEqual([]);
});

test("waits for an alert that is being opened, and then refuses", async () => {
  const { org, promote } = await passingPromotion();
  const { db } = org.services;
  const version = await db.agentVersion.findFirstOrThrow({ where: { name: "v1", agent: { org_id: org.orgId } } });
  const { id: evaluator_id } = await db.evaluator.findFirstOrThrow({ where: { org_id: org.orgId } });

  let promotion: Promise<unknown> | undefined;
  await db.$transaction(async (tx) => {
    await lockAgents(tx, [version.agent_id]);
    const alert = {
      org_id: org.orgId,
      agent_id: version.agent_id,
      agent_version_id: version.id,
      evaluator_id,
      measure: "solved",
    };
    await tx.alert.create({
      data: { ...alert, action: "block", breaches: 1, opened_at: new Date(), last_breach_at: new Date() },
    });
    promotion = promote("v1");
    await sleep(500);
  });
  expect(await promotion).toMatchObject({ allowed: false, reasons: [{ code: "blocking_alert" }] });
});
