import { eraseExecutions } from "#evidence/erasure/erase-executions";
import { pauseEvaluator, resumeEvaluator } from "#governance/settings/change-evaluator";
import { runSweep } from "#operate/jobs/run-sweep";
import { requestBackfill } from "#pipeline/backfills/request-backfill";
import { dismissEvaluations, retryEvaluations } from "#pipeline/evaluations/settle-unjudged";
import { requestSweep } from "#pipeline/sweeps/request-sweep";
import { resolveAlert } from "#quality/alerts/answer-alert";
import { addLabels } from "#quality/labels/add-labels";
import { listLabels } from "#quality/labels/list-labels";
import { retractLabel } from "#quality/labels/retract-label";
import { listAlerts } from "#records/alerts/read-alerts";
import type { TestOrg } from "../test-install.ts";
import type { Event, Question, Target, Version } from "./events.ts";
import { isAccountedFor, needsPerson } from "./oracle.ts";
import type { Edition, OracleRecord, Run } from "./oracle-record.ts";
import { evaluatorOf, executionOf, policyOf, valueOn } from "./scripted-judge.ts";

export type World = { org: TestOrg; record: OracleRecord; setClocksAhead(hours: number): Promise<void> };

type Action = Exclude<Event, Question>;

const EVALUATOR = { name: "quality" };

export function applySettings({ org, record }: World): Promise<unknown> {
  return org.apply({ evaluators: [evaluatorOf(record, record.current)], policies: [policyOf(record)] });
}

/** Samples at once, so that the record knows the settings that decided. The judging waits for `finishWork`. */
export async function startSweep({ org, record }: World, forGate?: Version): Promise<string> {
  const { id } = await requestSweep(org.admin, forGate ? { agent: "support", version: forGate, to: "staging" } : {});
  record.sweep(forGate);
  await runSweep(org.services, id);
  return id;
}

export function finishWork({ org, record }: World): Promise<void> {
  record.finishWork();
  return org.work();
}

function findTarget(record: OracleRecord, { among, pick }: Target): Run | undefined {
  const fits = {
    all: () => true,
    bad: (run: Run) => run.truth !== "good" || run.mistake !== "none",
    unaccounted: (run: Run) => run.chosenBy.size > 0 && !isAccountedFor(record, run),
    labelled: (run: Run) => run.label !== undefined,
  };
  const runs = record.runs.filter(fits[among]);
  return runs[pick % runs.length];
}

/** People see the truth. */
async function label({ org, record }: World, runs: Run[]): Promise<boolean> {
  if (runs.length === 0) return false;
  const { scale } = record.current;
  const labels = runs.map(({ id, truth }) => ({
    execution_id: id,
    evaluator: "quality",
    value: valueOn(scale, truth),
  }));
  await addLabels(org.admin, { labels });
  for (const run of runs) record.label(run, run.truth);
  return true;
}

async function actOnRun(world: World, kind: "label" | "retract" | "erase" | "dismiss", run: Run): Promise<boolean> {
  const { org, record } = world;
  const reason = "As the history has it";
  switch (kind) {
    case "label":
      return label(world, [run]);
    case "retract": {
      const [gold] = (await listLabels(org.admin, { execution_id: run.id, gold: true })).data;
      await retractLabel(org.admin, { id: gold?.id, reason });
      record.retract(run);
      return true;
    }
    case "erase":
      await eraseExecutions(org.admin, { filter: { ids: [run.id] }, reason });
      run.erased = true;
      return true;
    case "dismiss": {
      const filter = { execution_id: run.id, unjudged: true };
      const { dismissed } = await dismissEvaluations(org.admin, { filter, reason });
      run.dismissed ||= dismissed > 0;
      return dismissed > 0;
    }
  }
}

/** A person resolves the runs that each alert shows them, and no others. */
async function resolveAlerts({ org, record }: World, judgeWasWrong: boolean): Promise<boolean> {
  const { data: alerts } = await listAlerts(org.admin, { status: "open" });
  for (const { id } of alerts) {
    const shown = Map.groupBy(await org.evaluations({ alert_id: id }), ({ execution_id }) => execution_id);
    const runs = record.runs.filter((run) => shown.has(run.id));
    const overrules = judgeWasWrong && runs.every((run) => !record.labelOf(run));
    const verdict = overrules && { judge_was_wrong: true, value: valueOn(record.current.scale, "good") };
    await resolveAlert(org.admin, { id, reason: "Read them", ...verdict });
    for (const run of runs) {
      record.resolve(run, shown.get(run.id)?.map(({ evaluator_version }) => evaluator_version) ?? []);
      if (overrules) record.label(run, "good");
    }
  }
  return alerts.length > 0;
}

async function backfill({ org, record }: World, edition: Edition): Promise<void> {
  await requestBackfill(org.admin, { evaluator: "quality", evaluator_version: edition.number });
  record.backfill(edition);
}

/** Does it to Crivo and notes it in the record. False if there was nothing to do it to. */
export async function act(world: World, event: Action): Promise<boolean> {
  const { org, record } = world;
  switch (event.kind) {
    case "send": {
      const { kind: _, batch, count, ...traits } = event;
      const long = traits.long && traits.shape !== "crash";
      const runs = Array.from({ length: count }, (_, index) =>
        record.receive(`run-${batch}-${index}`, { ...traits, long }),
      );
      await org.send(runs.map(executionOf));
      return true;
    }
    case "time":
      record.hour += event.hours;
      await world.setClocksAhead(record.hour);
      return true;
    case "trouble":
      record.trouble = event;
      return true;
    case "heal":
      if (!record.trouble) return false;
      record.trouble = undefined;
      return true;
    case "pause":
      await pauseEvaluator(org.admin, EVALUATOR);
      record.paused = true;
      return true;
    case "resume":
      await resumeEvaluator(org.admin, EVALUATOR);
      record.resume();
      return true;
    case "edit": {
      const { truncate, scale } = record.current;
      const other = scale === "higher" ? "lower" : "higher";
      record.approve(
        record.draft({ prompt: {}, truncate: { truncate: !truncate }, scale: { scale: other } as const }[event.change]),
      );
      break;
    }
    case "approve": {
      const others = record.editions.filter((edition) => edition !== record.current);
      const edition = others[event.pick % others.length];
      if (!edition) return false;
      record.approve(edition);
      break;
    }
    case "sampling":
      if (record.setup.windowed) return false;
      record.sampling = { rate: event.rate, salt: event.salt };
      break;
    case "policy":
      record.strict = event.strict;
      break;
    case "draft": {
      if (record.paused) return false;
      const edition = record.draft({});
      await org.apply({ approve: false, evaluators: [evaluatorOf(record, edition)] });
      await backfill(world, edition);
      return true;
    }
    case "backfill":
      if (!record.paused) await backfill(world, record.current);
      return !record.paused;
    case "sweep":
      if (event.forGate && !record.runs.some(({ version }) => version === event.forGate)) return false;
      await startSweep(world, event.forGate);
      if (event.finish) await finishWork(world);
      return true;
    case "work":
      await finishWork(world);
      return true;
    case "retry":
      return (await retryEvaluations(org.admin, { filter: { unjudged: true } })).retried > 0;
    case "resolve":
      return resolveAlerts(world, event.judgeWasWrong);
    case "settle":
      return label(
        world,
        record.runs.filter((run) => needsPerson(record, run)),
      );
    default: {
      const run = findTarget(record, event);
      return run !== undefined && actOnRun(world, event.kind, run);
    }
  }
  await applySettings(world);
  return true;
}
