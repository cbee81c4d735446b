import { seeded } from "@crivo/core/testing/malformed";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { useMovableClocks } from "#testing/model/clocks";
import { playHistory } from "#testing/model/play-history";
import { histories } from "#testing/model/random-histories";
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

const HISTORIES = 18;
const search = seeded(HISTORIES);
const drawn = await fc.sample(histories, search);

const REDUCING_MS = Number(process.env.CRIVO_REDUCE_SECONDS ?? 90) * 1000;

test.for(drawn.map((history, index) => [index + 1, history]))(
  "history %i has no wrong pass, no dead end, and no count that a bundle would count otherwise",
  async ([, whole]) => {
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
