import { pauseEvaluator, resumeEvaluator } from "#governance/settings/change-evaluator";
import { runSweep } from "#operate/jobs/run-sweep";
import { requestBackfill } from "#pipeline/backfills/request-backfill";
import { retryEvaluations } from "#pipeline/evaluations/settle-unjudged";
import { requestSweep } from "#pipeline/sweeps/request-sweep";
import { addTurn, answerWhatIsOwed, giveFeedback, send } from "./act-as-agent.ts";
import { actOnTarget, label, resolveAlerts } from "./act-as-person.ts";
import { type Event, isFeedback, type Question, type Version } from "./events.ts";
import { needsPerson } from "./oracle.ts";
import type { Edition } from "./oracle-subjects.ts";
import { evaluatorOf, settingsOf } from "./put-to-crivo.ts";
import { runScorers } from "./scripted-scorer.ts";
import type { World } from "./world.ts";

type Action = Exclude<Event, Question>;

const EVALUATOR = { name: "quality" };

export function applySettings({ org, record }: World): Promise<unknown> {
  return org.apply(settingsOf(record));
}

/** Samples at once, so that the record knows the settings that decided. The judging waits for `finishWork`. */
export async function startSweep({ org, record }: World, forGate?: Version): Promise<string> {
  const { id } = await requestSweep(org.admin, forGate ? { agent: "support", version: forGate, to: "staging" } : {});
  record.sweep(forGate);
  await runSweep(org.services, id);
  return id;
}

export async function finishWork({ org, record }: World): Promise<void> {
  record.finishWork();
  await org.work();
  if (record.setup.kind === "code") await runScorers(org, record).then(org.work);
}

async function backfill({ org, record }: World, edition: Edition): Promise<void> {
  await requestBackfill(org.admin, { evaluator: "quality", evaluator_version: edition.number });
  record.backfill(edition);
}

/** Does it to Crivo and notes it in the record. False if there was nothing to do it to. */
export async function act(world: World, event: Action): Promise<boolean> {
  const { org, record } = world;
  const canBackfill = !record.paused && record.setup.kind !== "volunteered";
  switch (event.kind) {
    case "send":
      return send(world, event);
    case "turn":
      return addTurn(world, event);
    case "feedback":
      return giveFeedback(world, event);
    case "answer":
      return answerWhatIsOwed(world);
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
      const { truncate, scale, tool } = record.current;
      const changes: Record<typeof event.change, Partial<Edition>> = {
        prompt: {},
        truncate: { truncate: !truncate },
        scale: { scale: scale === "higher" ? "lower" : "higher" },
        selector: { tool: tool === "search" ? "refund" : "search" },
      };
      record.approve(record.draft(changes[event.change]));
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
      if (record.setup.windowed || isFeedback(record.setup)) return false;
      record.sample({ rate: event.rate, salt: event.salt });
      break;
    case "policy":
      record.strict = event.strict;
      break;
    case "draft": {
      if (!canBackfill) return false;
      const edition = record.draft({});
      await org.apply({ approve: false, evaluators: [evaluatorOf(record, edition)] });
      await backfill(world, edition);
      return true;
    }
    case "backfill":
      if (canBackfill) await backfill(world, record.current);
      return canBackfill;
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
        record.subjects.filter((subject) => needsPerson(record, subject)),
      );
    default:
      return actOnTarget(world, event);
  }
  await applySettings(world);
  return true;
}
