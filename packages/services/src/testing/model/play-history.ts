import { verifyBundle } from "@crivo/core/bundles/verify-bundle";
import { expect } from "vitest";
import { getEvidenceBundle } from "#evidence/bundles/read-bundle";
import { getSweep } from "#pipeline/sweeps/request-sweep";
import { previewGate } from "#release/gate/ask-gate";
import { decideOnEvidence } from "#release/gate/decide-on-evidence";
import { getGateDecision } from "#release/gate/read-history";
import type { useTestInstall } from "../test-install.ts";
import { expectBundleToAgree } from "../verify-promotion.ts";
import { act, applySettings, finishWork, startSweep } from "./act.ts";
import { type Event, type History, nameOf, type Question, VERSIONS, type Version } from "./events.ts";
import { findObjections, mustPass } from "./oracle.ts";
import { OracleRecord } from "./oracle-record.ts";
import { kindsOf, situationsOf } from "./reach.ts";
import { judgeBy } from "./scripted-judge.ts";
import { listEvaluated } from "./shown.ts";
import type { World } from "./world.ts";

export type Stage = Pick<Awaited<ReturnType<typeof useTestInstall>>, "newOrg"> &
  Pick<World, "setClocksAhead" | "reach">;

type Answer = { verdict: string; reasons: { code: string; message: string }[] };
type Game = World & { staged?: Version; recounts: [recounted: unknown, counted: unknown][] };

/** As many as `--wait` takes. */
const MAX_ROUNDS = 5;

const describe = ({ verdict, reasons }: Answer): string =>
  [verdict, ...reasons.map(({ code, message }) => `${code} (${message})`)].join(", ");

function checkAnswer({ record, reach }: Game, version: Version, answer: Answer, hasWaited = false): void {
  if (answer.verdict === "error") throw new Error(`No answer: ${version} got ${describe(answer)}`);
  const objections = findObjections(record, version, hasWaited);
  if (answer.verdict === "pass" && objections.length > 0)
    throw new Error(`Wrong pass: ${version}, though ${objections.slice(0, 5).join("; ")}`);
  for (const what of [answer.verdict, ...answer.reasons.map(({ code }) => code)]) reach(what);
}

async function wait(game: Game, version: Version): Promise<void> {
  const { org, record, reach } = game;
  for (let round = 1; ; round++) {
    const id = await startSweep(game, version);
    await finishWork(game);
    record.noteAlerts();
    const { status, topped_up } = await getSweep(org.admin, { id });
    const answer = await org.gate(version, { sweep_id: id });
    checkAnswer(game, version, answer, true);
    if (topped_up) reach("top-up");
    for (const situation of situationsOf(record)) reach(situation);
    if (topped_up && round < MAX_ROUNDS && answer.codes.join() === "insufficient_evidence") continue;

    const listed = await listEvaluated(org, record, { evaluator: "quality", unjudged: true });
    if (!mustPass(record, version, new Set(listed.map(({ subject }) => subject)))) return;
    if (status !== "done" || answer.verdict !== "pass")
      throw new Error(`Dead end: ${version} is good and its sweep is ${status}, but it got ${describe(answer)}`);
    reach(`${nameOf(record.setup)} through`);
    return reach("good version through");
  }
}

async function promote(game: Game, version: Version): Promise<void> {
  const { org, reach } = game;
  const answer = await org.promote(version);
  checkAnswer(game, version, answer);
  if (!answer.moved) return;
  game.staged = version;
  const id = answer.decision_id;
  const report = verifyBundle(JSON.parse(JSON.stringify(await getEvidenceBundle(org.admin, { id }))));
  expect(report.problems).toEqual([]);
  const { facts } = await getGateDecision(org.admin, { id });
  expect(report.decision?.facts?.policies).toEqual(facts?.policies.map((one) => ({ ...one, unjudged_cause: null })));
  reach("promotion's bundle");
}

/** Asks the gate, and recounts its facts from the evidence that a bundle would hold, whatever the verdict. */
async function preview(game: Game, name: Version): Promise<void> {
  const { db, orgId } = game.org.admin;
  const answer = await previewGate(game.org.admin, { agent: "support", version: name, to: "staging" });
  checkAnswer(game, name, answer);
  const { facts } = answer;
  if (!facts || facts.unknown) return;
  const version = await db.agentVersion.findFirstOrThrow({ where: { name, agent: { org_id: orgId } } });
  const recounted = await decideOnEvidence(db, orgId, { facts, version, experiments: [] });
  game.recounts.push([recounted.facts, facts]);
  game.reach(`recounted ${answer.verdict}`);
}

const isQuestion = (event: Event): event is Question => ["wait", "promote", "override"].includes(event.kind);

async function playEvent(game: Game, event: Event): Promise<boolean> {
  if (!isQuestion(event)) return act(game, event);
  const { kind, version } = event;
  if (!game.record.runs.some((run) => run.version === version)) return false;
  if (kind === "wait") await wait(game, version);
  else if (kind === "promote" || game.staged === version) await promote(game, version);
  else {
    await expectBundleToAgree(game.org, version);
    game.staged = version;
  }
  return true;
}

/** Plays it in a new organization, asking the gate after every event. Throws where the oracle disagrees. */
export async function playHistory({ newOrg, setClocksAhead, reach }: Stage, { setup, events }: History): Promise<void> {
  const record = new OracleRecord(setup);
  await setClocksAhead(0);
  const complaints: unknown[] = [];
  const org = await newOrg({ answer: judgeBy(record, (one) => complaints.push(one)), provider: { max_attempts: 1 } });
  const game: Game = { org, record, setClocksAhead, reach, recounts: [] };
  await applySettings(game);
  if (setup.tolerant) await org.apply({ environments: [{ name: "staging", max_unjudged_share: 1 }] });
  await org.work();
  reach(setup.windowed ? "windowed" : setup.tolerant ? "tolerant" : "default");

  let last = "";
  for (const event of events) {
    if (event.kind === "wait" && JSON.stringify(event) === last) continue;
    const didHappen = await playEvent(game, event).finally(() => {
      if (complaints.length > 0) throw complaints[0];
    });
    if (!didHappen) continue;
    last = JSON.stringify(event);
    for (const kind of kindsOf(event)) reach(kind);
    // Crivo knows nothing of these until it next asks its judge.
    if (event.kind === "trouble" || event.kind === "heal") continue;
    record.noteAlerts();
    for (const version of VERSIONS.filter((name) => record.runs.some((run) => run.version === name)))
      await preview(game, version);
  }
  // Last, so that a miscount which leads to a wrong pass is reported as one.
  for (const [recounted, counted] of game.recounts) expect(recounted, "the bundle's recount").toEqual(counted);
}
