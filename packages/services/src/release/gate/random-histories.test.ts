import { seeded } from "@crivo/core/testing/malformed";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { useMovableClocks } from "#testing/model/clocks";
import { nameOf } from "#testing/model/events";
import { playHistory } from "#testing/model/play-history";
import { historiesOf } from "#testing/model/random-histories";
import { reduceHistory } from "#testing/model/reduce-history";
import { useTestInstall } from "#testing/test-install";

const { newOrg, databaseUrl } = await useTestInstall();
const reached = new Map();
const stage = {
  newOrg,
  setClocksAhead: await useMovableClocks(databaseUrl),
  reach: (what) => reached.set(what, (reached.get(what) ?? 0) + 1),
};
const play = (history) => playHistory(stage, history);

/** With how many histories each has in a run of the default length. */
const VARIANTS = [
  [18, { unit: "execution", kind: "judge" }],
  [2, { unit: "conversation", kind: "judge" }],
  [1, { unit: "step", kind: "judge" }],
  [1, { unit: "step", kind: "code" }],
  [1, { unit: "execution", kind: "code" }],
  [1, { unit: "conversation", kind: "code" }],
  [1, { unit: "execution", kind: "panel" }],
  [1, { unit: "execution", kind: "judge", thumbs: true }],
  [1, { unit: "conversation", kind: "judge", thumbs: true }],
  [1, { unit: "execution", kind: "owed" }],
  [1, { unit: "conversation", kind: "owed" }],
  [1, { unit: "execution", kind: "volunteered" }],
];
const HISTORIES = VARIANTS.reduce((sum, [share]) => sum + share, 0);
const search = seeded(HISTORIES);

// Each variant has a seed of its own, so that adding one changes no other's histories.
const drawn = [];
for (const [place, [share, variant]] of VARIANTS.entries()) {
  const numRuns = Math.ceil((share * search.numRuns) / HISTORIES);
  const histories = await fc.sample(historiesOf(variant), { numRuns, seed: search.seed + 689 * place });
  drawn.push(...histories.map((history, index) => [index + 1, nameOf(variant), history]));
}

const REDUCING_MS = Number(process.env.CRIVO_REDUCE_SECONDS ?? 90) * 1000;

test.for(drawn)(
  "history %i of %s has no wrong pass, no dead end, and no count that a bundle would count otherwise",
  async ([, , whole]) => {
    const thrown = await play(whole).catch((error) => error);
    if (!thrown) return;
    const { history, error } = await reduceHistory({ history: whole, error: thrown }, play, REDUCING_MS);
    error.message += `\n${[history.setup, ...history.events].map((line) => JSON.stringify(line)).join("\n")}`;
    throw error;
  },
);

const TO_REACH = [
  ...["pass", "fail", "inconclusive", "good version through", "top-up", "promotion's bundle", "override"],
  ...["blocking_alert", "insufficient_evidence", "evaluation_pending", "unjudged", "default", "windowed", "tolerant"],
  ...["bad", "middling", "failure", "crash", "tool_error", "long", "no version", "v2"],
  ...["misses", "false_alarm", "abstains", "outage", "refusal", "nonsense", "heal", "unfinished sweep", "work"],
  ...["prompt edit", "truncate edit", "scale edit", "approve", "draft", "sampling", "policy", "backfill"],
  ...["pause", "time", "missed in a pause", "retry", "label", "retract", "dismiss", "erase", "settle"],
  ...["resolve", "judge was wrong"],
  ...["out of order", "late turn", "later turn", "revision", "went idle", "judged as it stood", "no conversation"],
  ...["bad earlier turn", "always by an earlier turn", "crossed versions", "turn without a version", "erased turn"],
  ...["no calls", "one bad step", "unknown steps", "selector edit", "labelled conversation", "labelled step"],
  ...["absent", "old revision", "dies", "out of range", "throws", "lease ran out"],
  ...["rated before", "repeated feedback", "changed feedback", "thumbs-down judged", "no_policy"],
  ...["feedback_pending", "late feedback", "feedback never came"],
  ...VARIANTS.flatMap(([, variant]) => (variant.kind === "volunteered" ? [] : `${nameOf(variant)} through`)),
];

// Another seed, or a shorter run, may well miss a kind.
test.runIf(search.seed === 1 && search.numRuns >= HISTORIES)(
  "the histories reach every kind of event and answer",
  () => {
    expect(TO_REACH.filter((what) => !reached.has(what))).toEqual([]);
    for (const what of ["pass", "fail", "inconclusive", "good version through"])
      expect(reached.get(what), what).toBeGreaterThan(2 * HISTORIES);
    for (const verdict of ["pass", "fail", "inconclusive"])
      expect(reached.get(`recounted ${verdict}`), verdict).toBeGreaterThan(HISTORIES);
  },
);
