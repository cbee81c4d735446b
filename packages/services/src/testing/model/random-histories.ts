import * as fc from "fast-check";
import {
  type Event,
  type Grade,
  type History,
  isFeedback,
  type Mistake,
  type Setup,
  type Target,
  type Tool,
  type Traits,
  type Trouble,
  type Variant,
  type Version,
} from "./events.ts";

/** `weighted([3, a], [1, b])` gives `a` three times as often. */
function weighted<T>(...choices: [number, fc.Arbitrary<T>][]): fc.Arbitrary<T> {
  return fc.oneof(...choices.map(([weight, arbitrary]) => ({ weight, arbitrary })));
}
const one = <const T>(...values: T[]): fc.Arbitrary<T> => fc.constantFrom(...values);
type Fields = Record<string, fc.Arbitrary<unknown>>;
const record = (fields: Fields): fc.Arbitrary<object> => fc.record(fields, { noNullPrototype: true });
const event = (fields: Fields): fc.Arbitrary<Event> => record(fields) as fc.Arbitrary<Event>;
const just = (...events: Event[]): fc.Arbitrary<Event[]> => fc.constant(events);
const inTurn = (...parts: fc.Arbitrary<Event | Event[]>[]): fc.Arbitrary<Event[]> =>
  fc.tuple(...parts).map((events) => events.flat());
const maybe = (part: fc.Arbitrary<Event | Event[]>): fc.Arbitrary<Event | Event[]> => fc.oneof(just(), part);

const batch = fc.nat(36 ** 5).map((number) => number.toString(36));
const pick = fc.nat(999);

/** Not of the version under test, so that a conversation can cross from one to the other. */
const otherThan = (version: Version): Version => (version === "v1" ? "v2" : "v1");

const takesFeedback = (variant: Variant): boolean => isFeedback(variant) || variant.thumbs === true;

/** The fields of a `send` that only some variants have. */
function partsOf(variant: Variant, isUsual: boolean): Fields {
  const turns = record({
    count: one(1, 2, 3),
    at: fc.nat(2),
    ends: isUsual ? one(true, true, true, false) : fc.boolean(),
    reversed: fc.boolean(),
  });
  const tools = isUsual
    ? one<Tool[]>(["search", "refund"], ["refund", "search", "search"])
    : one<Tool[] | null>(["search"], ["search", "refund", "search"], ["search", "search"], ["refund"], [], null, null);
  const rated = isUsual ? one(variant.thumbs ? "never" : "after") : one("before", "after", "never");
  return {
    ...(variant.unit === "conversation" && { turns: weighted([5, turns], [1, one(undefined)]) }),
    ...(variant.unit === "step" && { calls: record({ tools, at: one(0, 0, 2) }) }),
    ...(takesFeedback(variant) && { rated }),
  };
}

const usualRuns = (variant: Variant, version: Version, ...counts: number[]): fc.Arbitrary<Event> =>
  fc.tuple(batch, one(...counts), record(partsOf(variant, true))).map(([name, count, parts]) => {
    const traits: Traits = { version, truth: "good", mistake: "none", shape: "plain", long: false };
    return { kind: "send", batch: name, count, ...traits, ...parts };
  });

const unusualTraits = {
  truth: one<Grade>("good", "good", "middling", "bad", "bad"),
  mistake: weighted<Mistake>([3, one("none")], [1, one("misses", "false_alarm", "abstains")]),
  shape: one("plain", "plain", "failure", "crash", "tool_error"),
  long: one(false, false, false, true),
};

const unusualRuns = (variant: Variant, version: Version): fc.Arbitrary<Event> =>
  event({
    kind: one("send"),
    batch,
    count: one(1, 1, 1, 2, 4),
    version: one(version, version, version, version, null),
    ...unusualTraits,
    ...partsOf(variant, false),
  });

const laterTurn = (version: Version): fc.Arbitrary<Event> =>
  event({
    kind: one("turn"),
    among: one("all", "all", "bad"),
    pick,
    version: one(version, version, otherThan(version), null),
    ...unusualTraits,
    late: one(false, false, true),
    ends: fc.boolean(),
  });

const feedback = weighted(
  [
    2,
    event({
      kind: one("feedback"),
      among: one("all", "bad"),
      pick,
      says: one("bad", "bad", "middling"),
      whole: fc.boolean(),
    }),
  ],
  [
    3,
    event({ kind: one("feedback"), among: one("rated"), pick, says: one("good", "bad", "again"), whole: fc.boolean() }),
  ],
);

const SCORERS_TROUBLES = one<Trouble>("absent", "old revision", "dies", "out of range", "throws");

const trouble = ({ kind }: Variant): fc.Arbitrary<Event> =>
  event({
    kind: one("trouble"),
    trouble: kind === "code" ? SCORERS_TROUBLES : one("outage", "outage", "refusal", "nonsense"),
    hits: one("all", "unusual", "unusual"),
  });
const time = event({ kind: one("time"), hours: one(5, 31, 31, 17 * 24) });
const sweep = event({ kind: one("sweep"), finish: one(true, false, false) });
const finishedSweep = just({ kind: "sweep", finish: true });

const change = weighted<Event | Event[]>(
  [6, event({ kind: one("edit"), change: one("prompt", "prompt", "truncate", "scale") })],
  [3, event({ kind: one("approve"), pick })],
  [2, event({ kind: one("sampling"), rate: one(0, 0.1, 0.5, 1), salt: one("", "", "pepper") })],
  [2, event({ kind: one("policy"), strict: fc.boolean() })],
  [2, event({ kind: one("backfill", "draft") })],
  [1, time],
);

const targeted = (kind: string, ...among: Target["among"][]): fc.Arbitrary<Event> =>
  event({ kind: one(kind), among: one(...among), pick });

const byPeople = weighted<Event>(
  [3, targeted("label", "all", "bad", "bad", "unaccounted", "labelled")],
  [1, targeted("retract", "labelled")],
  [2, targeted("erase", "all", "bad", "unaccounted")],
  [2, targeted("dismiss", "unaccounted")],
  [2, one({ kind: "retry" })],
  [2, event({ kind: one("resolve"), judgeWasWrong: fc.boolean() })],
);

type Choice = [number, fc.Arbitrary<Event | Event[]>];

/** What can happen only in this variant. */
function ownEvents(variant: Variant, version: Version): Choice[] {
  const choices: [boolean, Choice][] = [
    [variant.unit === "conversation", [8, inTurn(laterTurn(version), maybe(sweep))]],
    [variant.unit === "conversation" || variant.kind === "owed", [2, inTurn(time, maybe(sweep))]],
    [variant.unit === "step", [3, just({ kind: "edit", change: "selector" })]],
    [takesFeedback(variant), [8, feedback]],
  ];
  return choices.flatMap(([applies, choice]) => (applies ? [choice] : []));
}

/** Leases run out, and owed feedback comes, comes late or never does. */
function mend({ kind }: Variant): fc.Arbitrary<Event[]> {
  const [heal, answer] = [{ kind: "heal" }, { kind: "answer" }] as const;
  const days = { kind: "time", hours: 62 } as const;
  if (kind === "code") return just(heal, { kind: "time", hours: 5 });
  if (kind === "owed") return one<Event[]>([answer], [days, { kind: "sweep", finish: true }, answer], [days]);
  return just(heal);
}

/** Events drawn evenly would leave the gate shut for good, where it can't be wrong. So trouble comes in episodes. */
function episode(variant: Variant, version: Version): fc.Arbitrary<Event[]> {
  const wait = just({ kind: "wait", version });
  const unusual = unusualRuns(variant, version);
  const own = ownEvents(variant, version);
  const arrival = weighted<Event[]>(
    [4, inTurn(unusual, sweep)],
    [3, inTurn(isFeedback(variant) ? just() : trouble(variant), unusual, finishedSweep)],
    [2, inTurn(just({ kind: "pause" }), unusual, maybe(sweep), time, just({ kind: "resume" }))],
  );
  const anything = weighted<Event | Event[]>(
    [5, change],
    [5, byPeople],
    [1, unusual],
    [2, sweep],
    [1, event({ kind: one("sweep"), finish: one(false), forGate: one(version) })],
    [2, one<Event>({ kind: "heal" }, { kind: "work" })],
    [1, inTurn(just({ kind: "pause" }), byPeople, maybe(change), just({ kind: "resume" }))],
    ...own,
  );
  const resolve = event({ kind: one("resolve"), judgeWasWrong: fc.boolean() });
  return inTurn(
    // While the gate is still open, so that it alone must shut it.
    own.length > 0 ? weighted(...own) : just(),
    arrival,
    // An edit that overtakes a run is where most can go wrong.
    weighted<Event | Event[]>([1, just()], [1, change], [2, just({ kind: "edit", change: "prompt" })]),
    fc.array(anything, { maxLength: 6 }).map((events) => events.flat()),
    maybe(inTurn(usualRuns(variant, version, 3, 12), finishedSweep)),
    maybe(wait),
    mend(variant),
    wait,
    maybe(event({ kind: one("promote", "override"), version: one(version) })),
    just({ kind: "settle" }),
    resolve,
    wait,
  );
}

/** One ordinary run meets a troubled judge or scorer, or gets no feedback, which is where a tolerance would show. */
function blip(variant: Variant, version: Version): fc.Arbitrary<Event[]> {
  const troubles = variant.kind === "code" ? SCORERS_TROUBLES : one("outage", "refusal");
  const run = usualRuns(variant, version, 1);
  return inTurn(
    isFeedback(variant) ? just() : event({ kind: one("trouble"), trouble: troubles, hits: one("all") }),
    isFeedback(variant) ? run.map((sent) => ({ ...sent, rated: "never" }) as Event) : run,
    finishedSweep,
    variant.kind === "code" ? inTurn(trouble(variant), just({ kind: "work" })) : just(),
    maybe(targeted("dismiss", "unaccounted")),
    mend(variant),
    just({ kind: "wait", version }),
  );
}

/** A small thing of the variant's own meets an open gate, which must shut until it has been dealt with. */
function probe(variant: Variant, version: Version): fc.Arbitrary<Event[]> {
  const amended = (part: fc.Arbitrary<Event>, more: object): fc.Arbitrary<Event> =>
    part.map((drawn) => ({ ...drawn, ...more }));
  const unrecorded = { shape: "failure", calls: { tools: null, at: 0 } };
  const harmless = { among: "all", truth: "good", mistake: "none", long: false };
  const part = {
    execution: undefined,
    conversation: amended(laterTurn(version), harmless),
    step: amended(usualRuns(variant, version, 1), unrecorded),
  }[variant.unit];
  return part ? inTurn(part, finishedSweep, just({ kind: "wait", version }, { kind: "settle" })) : just();
}

/** What chance brings too seldom: a fault that a conversation's last turn hides, an erased turn, and a lease that runs out. */
function rarity({ unit, kind, thumbs }: Variant, version: Version): fc.Arbitrary<Event[]> {
  const traits: Traits = { version, truth: "bad", mistake: "none", shape: "failure", long: false };
  const sent = { kind: "send", batch: `rare${version}`, count: 1, ...traits } as const;
  const found: Event[] = [
    { kind: "wait", version },
    { kind: "resolve", judgeWasWrong: false },
  ];
  const erase = { kind: "erase", among: "bad", pick: 0 } as const;
  if (unit === "conversation" && kind === "judge" && !thumbs)
    return just({ ...sent, turns: { count: 3, at: 0, ends: true, reversed: true } }, ...found, erase);
  if (unit !== "execution" || kind !== "code") return just();
  const dies = just({ kind: "trouble", trouble: "dies", hits: "all" }, sent);
  return inTurn(dies, finishedSweep, mend({ unit, kind }), just(...found));
}

const isPlain = ({ unit, kind, thumbs }: Variant): boolean => unit === "execution" && kind === "judge" && !thumbs;

function start(variant: Variant, version: Version): fc.Arbitrary<Event[]> {
  const wait = just({ kind: "wait", version });
  const usual = usualRuns(variant, version, ...(isPlain(variant) ? [12, 25, 60, 60] : [12, 12, 25]));
  // Steps enough for the gate, of too few runs.
  const few = variant.unit === "step" ? inTurn(usualRuns(variant, version, 6), wait) : just();
  return inTurn(
    few,
    usual,
    fc.oneof(finishedSweep, wait),
    blip(variant, version),
    probe(variant, version),
    rarity(variant, version),
  );
}

const settings = weighted<Omit<Setup, keyof Variant>>(
  [6, one(0, 0.1, 0.5, 1, 1).map((rate) => ({ rate, windowed: false, tolerant: false }))],
  [1, one({ rate: 1, windowed: true, tolerant: false })],
  [2, one({ rate: 1, windowed: false, tolerant: true })],
);

export function historiesOf(variant: Variant): fc.Arbitrary<History> {
  const [v1, v2] = [episode(variant, "v1"), inTurn(start(variant, "v2"), episode(variant, "v2"))];
  const setup = settings.map((drawn) => ({ ...variant, ...drawn, ...(isFeedback(variant) && { rate: 1 }) }));
  const events = inTurn(start(variant, "v1"), v1, isPlain(variant) ? v1 : just(), fc.oneof(v1, v2));
  return fc.noBias(fc.record({ setup, events }, { noNullPrototype: true }));
}
