import { eraseExecutions } from "#evidence/erasure/erase-executions";
import { dismissEvaluations } from "#pipeline/evaluations/settle-unjudged";
import { resolveAlert } from "#quality/alerts/answer-alert";
import { addLabels } from "#quality/labels/add-labels";
import { listLabels } from "#quality/labels/list-labels";
import { retractLabel } from "#quality/labels/retract-label";
import { listAlerts } from "#records/alerts/read-alerts";
import type { Target } from "./events.ts";
import type { OracleRecord } from "./oracle-record.ts";
import { isSelected, isUnknownStep, type Run, type Subject } from "./oracle-subjects.ts";
import { valueOn } from "./put-to-crivo.ts";
import { listEvaluated, type Shown } from "./shown.ts";
import { findTarget, type World } from "./world.ts";

const reason = "As the history has it";

/** How the API names it. */
function addressOf({ runs, step }: Subject): object {
  return { execution_id: runs.at(-1)?.id, ...(step && { step: step.id }) };
}

/** Anything else has a page only once it has an evaluation. */
function isReadable(record: OracleRecord, subject: Subject): boolean {
  return subject.step ? isSelected(record.current, subject) && !isUnknownStep(subject) : record.hasEnded(subject);
}

/** People see the truth. */
export async function label({ org, record }: World, wanted: Subject[]): Promise<boolean> {
  const evaluated = wanted.every((one) => isReadable(record, one))
    ? []
    : await listEvaluated(org, record, { evaluator: "quality" });
  const subjects = wanted.filter((one) => isReadable(record, one) || evaluated.some(({ subject }) => subject === one));
  if (subjects.length === 0) return false;
  const labels = subjects.map((subject) => ({
    ...addressOf(subject),
    evaluator: "quality",
    value: valueOn(record.current.scale, subject.truth),
  }));
  await addLabels(org.admin, { labels });
  for (const subject of subjects) record.label(subject, subject.truth);
  return true;
}

async function retract({ org, record }: World, subject: Subject): Promise<boolean> {
  const { data } = await listLabels(org.admin, { ...addressOf(subject), gold: true });
  const gold = data.find(({ turns }) => (turns ?? 1) === subject.runs.length);
  await retractLabel(org.admin, { id: gold?.id, reason });
  record.retract(subject);
  return true;
}

async function erase({ org, record }: World, { runs }: Subject, pick: number): Promise<boolean> {
  const run = runs[pick % runs.length] as Run;
  await eraseExecutions(org.admin, { filter: { ids: [run.id] }, reason });
  record.erase(run);
  return true;
}

async function dismiss({ org, record }: World, subject: Subject): Promise<boolean> {
  const filter = { evaluator: "quality", execution_id: subject.runs.at(-1)?.id, unjudged: true };
  const ids = (await listEvaluated(org, record, filter)).flatMap((one) => (one.subject === subject ? one.id : []));
  if (ids.length === 0) return false;
  await dismissEvaluations(org.admin, { ids, reason });
  subject.dismissed = true;
  return true;
}

export async function actOnTarget(
  world: World,
  event: { kind: "label" | "retract" | "erase" | "dismiss" } & Target,
): Promise<boolean> {
  const subject = findTarget(world.record, event);
  if (!subject) return false;
  if (event.kind === "label") return label(world, [subject]);
  return { retract, erase, dismiss }[event.kind](world, subject, event.pick);
}

/** A person resolves what each alert shows them, and nothing else. */
export async function resolveAlerts(world: World, judgeWasWrong: boolean): Promise<boolean> {
  const { org, record } = world;
  const { data: alerts } = await listAlerts(org.admin, { status: "open" });
  for (const { id, evaluator } of alerts) {
    const shown = await listEvaluated(org, record, { alert_id: id });
    if (evaluator === "thumbs") await resolveThumbs(world, id, shown);
    else await resolveScores(world, id, shown, judgeWasWrong);
  }
  return alerts.length > 0;
}

async function resolveThumbs({ org, record }: World, id: string, shown: Shown[]): Promise<void> {
  await resolveAlert(org.admin, { id, reason });
  for (const { subject, superseded } of shown) {
    const opinion = record.opinions.on(subject);
    if (opinion && !superseded) opinion.resolvedOn = subject;
  }
}

async function resolveScores({ org, record }: World, id: string, shown: Shown[], isWrong: boolean): Promise<void> {
  const standing = Map.groupBy(
    shown.filter(({ superseded }) => !superseded),
    ({ subject }) => subject,
  );
  const overrules = isWrong && standing.size > 0 && [...standing.keys()].every((one) => !record.labelOf(one));
  const verdict = overrules && { judge_was_wrong: true, value: valueOn(record.current.scale, "good") };
  await resolveAlert(org.admin, { id, reason, ...verdict });
  for (const { subject } of shown) Object.assign(subject, { mustAlert: false, mayAlert: false });
  for (const [subject, evaluations] of standing) {
    record.resolve(
      subject,
      evaluations.map(({ evaluator_version }) => evaluator_version),
    );
    if (overrules) record.label(subject, "good");
  }
}
