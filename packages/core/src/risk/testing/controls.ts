import { ONE_LOOK } from "../../statistics/rate-bounds.ts";
import { decideRisk } from "../decide-risk.ts";
import type { Counts } from "../facts.ts";
import { judgeThat, RULE } from "./chance.ts";
import type { Scenario } from "./play.ts";
import { LIMIT } from "./stores.ts";
import { DAILY_TOP_UPS, RETRIED, steady } from "./traffic.ts";

const forgetting =
  (some: Partial<Counts>): Scenario["decide"] =>
  (risk) =>
    decideRisk({ ...risk, whole: { counts: { ...risk.whole.counts, ...some } } });

const AT_THE_LIMIT = { grader: RULE, trueRate: LIMIT, traffic: steady(1000) };

/** Gates that lack one precaution each. They pass too often, which shows that the simulation can tell. */
export const CONTROLS = {
  "bounds for one look": {
    ...AT_THE_LIMIT,
    decide: ({ whole: { counts } }) => ({
      verdict: ONE_LOOK.upper(counts.flagged, counts.runs, 0.05) <= LIMIT ? "pass" : "inconclusive",
    }),
  },
  "a judge taken at its word": {
    ...AT_THE_LIMIT,
    grader: judgeThat(0.7, 0),
    decide: (risk) => decideRisk({ ...risk, basis: "judged" }),
  },
  "no allowance for thinning": { ...AT_THE_LIMIT, traffic: DAILY_TOP_UPS, decide: forgetting({ thinned: 0 }) },
  "no allowance for a lucky pick of trials": { ...AT_THE_LIMIT, traffic: RETRIED, decide: forgetting({ luck: 0 }) },
} satisfies Record<string, Scenario>;
