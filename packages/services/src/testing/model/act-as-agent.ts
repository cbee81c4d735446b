import { sendFeedback } from "#quality/feedback/send-feedback";
import type { Event, Grade, Traits } from "./events.ts";
import { conversationOf, type Run } from "./oracle-subjects.ts";
import { executionOf, feedbackOf } from "./put-to-crivo.ts";
import { findTarget, type World } from "./world.ts";

// What the agent sends, and what its users say.

type Of<Kind> = Extract<Event, { kind: Kind }>;

const USUAL = { truth: "good", mistake: "none", shape: "plain", long: false } as const;

function traitsOf({ version, truth, mistake, shape, long }: Traits): Traits {
  return { version, truth, mistake, shape, long: long && shape !== "crash" };
}

/** A run, or a conversation's turns in the order in which they are sent. */
function runsOf(event: Of<"send">, index: number): Run[] {
  const { batch, turns, calls } = event;
  const [id, traits] = [`run-${batch}-${index}`, traitsOf(event)];
  if (!turns) return [{ id, ...traits, calls }];
  const runs = Array.from({ length: turns.count }, (_, place) => ({
    ...{ id: `${id}-${place}`, ...traits, ...(place !== turns.at % turns.count && USUAL) },
    turn: { of: `talk-${batch}-${index}`, place, ends: turns.ends && place === turns.count - 1 },
  }));
  return turns.reversed ? runs.toReversed() : runs;
}

async function deliver({ org, record }: World, runs: Run[]): Promise<void> {
  for (const run of runs) record.receive(run);
  await org.send(runs.map(executionOf));
}

async function tell({ org, record }: World, said: [Run, Grade][], whole = false): Promise<void> {
  const feedback = said.map(([{ id, turn }, grade]) => ({
    ...(whole && turn ? { conversation_id: turn.of } : { execution_id: id }),
    ...feedbackOf(record, grade),
  }));
  await sendFeedback(org.admin, { feedback });
  for (const [run, grade] of said) record.tell(conversationOf(run), grade);
}

export async function send(world: World, event: Of<"send">): Promise<boolean> {
  const sent = Array.from({ length: event.count }, (_, index) => runsOf(event, index));
  const said = sent.map(([run]): [Run, Grade] => [run as Run, event.truth]);
  if (event.rated === "before") await tell(world, said, event.turns?.reversed);
  await deliver(world, sent.flat());
  if (event.rated === "after") await tell(world, said, event.turns?.reversed);
  return true;
}

export async function addTurn(world: World, event: Of<"turn">): Promise<boolean> {
  const { record, reach } = world;
  const talks = record.subjects.filter(({ runs }) => runs[0]?.turn);
  const { runs = [], formed } = findTarget(record, event, talks) ?? {};
  const last = runs.at(-1)?.turn;
  if (!last) return false;
  // Each late turn comes closer to the last, so no two share a place.
  const place = last.place + (event.late ? -1 / (runs.length + 1) : 1);
  const turn = { of: last.of, place, ends: event.ends && !event.late };
  await deliver(world, [{ id: `${last.of.replace("talk", "run")}-${runs.length}`, ...traitsOf(event), turn }]);
  if (formed === "yes") reach("revision");
  if (event.version && runs.some(({ version }) => version && version !== event.version)) reach("crossed versions");
  return true;
}

export async function giveFeedback(world: World, event: Of<"feedback">): Promise<boolean> {
  const { record, reach } = world;
  const subject = findTarget(record, event);
  const before = subject && record.opinions.on(subject)?.grade;
  const grade = event.says === "again" ? before : event.says;
  if (!subject || !grade) return false;
  await tell(world, [[subject.runs[event.pick % subject.runs.length] as Run, grade]], event.whole);
  if (before) reach(before === grade ? "repeated feedback" : "changed feedback");
  return true;
}

export async function answerWhatIsOwed(world: World): Promise<boolean> {
  const { record, reach } = world;
  const owing = record.subjects.filter((one) => record.opinions.on(one)?.scale !== record.current.scale);
  if (owing.length === 0) return false;
  await tell(
    world,
    owing.map(({ runs, truth }) => [runs[0] as Run, truth]),
  );
  if (owing.some((one) => record.isDue(one))) reach("late feedback");
  return true;
}
