import { z } from "zod";
import type { Unit } from "../evaluators/unit.ts";
import type { PolicyRule } from "../policies/policy.ts";
import type { LabelledVerdicts } from "../risk/facts.ts";
import { mostRunsFor } from "../risk/limit.ts";
import { type Phrase, phrase, sentences, worded, wordingField } from "../wording/phrase.ts";
import { type Chances, chancesSchema, type Flags } from "./chances.ts";
import { estimateJudge, type JudgeRate, type JudgeRates, judgeRatesSchema } from "./judge-rates.ts";
import { askAhead, leastRunsToPass, riskChances } from "./risk-chances.ts";
import type { Evidence, Volume } from "./traffic.ts";
import { EACH_SCORE, windowChances } from "./window-chances.ts";

const caseSchema = z.object({
  version: z.enum(["good", "bad"]),
  true_rate: z.number().describe("The share of its runs that are really bad."),
  unreviewed: chancesSchema,
  reviewed: chancesSchema.nullable().describe("If people label every flagged run. Null for a rule."),
});
type Case = z.output<typeof caseSchema>;

const volumeSchema = z.object({
  scores: z.int().describe("What a version is decided on: those sampled, and those that `--wait` would add."),
  source: z.enum(["measured", "assumed"]).describe("`assumed` means unknown: there is no traffic or no sampling."),
  sampled: z.int().nullable().describe("What sampling alone gives the median recent version."),
  needed: z.int().describe("The fewest with which any version can pass."),
});

export const forecastSchema = z.object({
  agent: z.string().nullable().describe("Whose traffic and labels it rests on: the policy's agent, or the busiest."),
  volume: volumeSchema,
  judge: judgeRatesSchema.nullable().describe("Null for a rule, whose score is the truth."),
  labels_needed: z
    .int()
    .nullable()
    .describe("For a judge's risk policy: the random labels that pass a flawless version on `basis: truth`."),
  cases: z.array(caseSchema),
  is_assumed: z.boolean().describe("The volume or the judge's errors are unknown, so the chances are an example."),
  message: z.string(),
  grounds: z.array(z.string()),
  ...wordingField,
});
export type Forecast = z.output<typeof forecastSchema>;

export type ForecastSubject = {
  rule: PolicyRule;
  unit?: Unit;
  agent: string | null;
  evidence: Evidence;
  /** Null where it is unknown. */
  volume: Volume | null;
  /** The labels that measure the judge. Null for a rule. */
  labels: LabelledVerdicts[] | null;
};

const ASSUMED_SCORES = 500;

/** How often a policy would pass, stop or hold versions whose true rates of bad runs lie on either side of its limit. */
export function forecastPolicy(subject: ForecastSubject): Forecast {
  const { rule, agent, evidence, labels } = subject;
  const { risk, over } = rule;
  const judge = labels && estimateJudge(labels);
  const volume = chooseVolume(subject);
  const open = risk && askAhead(risk, judge !== null, labels ?? []);
  const chancesOf = (flags: Flags, isReviewed: boolean): Chances => {
    const rate = isReviewed ? flags.real : flags.real + flags.mistaken;
    const chances = open
      ? riskChances(open, flags, volume.scores, isReviewed)
      : windowChances(over ?? EACH_SCORE, rate, volume.scores, volume.needed);
    return chancesSchema.parse(Object.fromEntries(Object.entries(chances).map(([key, one]) => [key, rounded(one)])));
  };
  const limit = risk?.at_most ?? over?.share ?? 0;
  const cases = ratesAround(limit).map((true_rate): Case => {
    const flags = {
      real: true_rate * (judge?.catches.rate ?? 1),
      mistaken: (1 - true_rate) * (judge?.false_alarms.rate ?? 0),
    };
    const version = true_rate > limit ? "bad" : "good";
    return { version, true_rate, unreviewed: chancesOf(flags, false), reviewed: judge && chancesOf(flags, true) };
  });
  const is_assumed = [volume, judge?.catches, judge?.false_alarms].some((one) => one?.source === "assumed");
  const labels_needed = risk && judge ? leastRunsToPass({ ...risk, basis: "truth" }, true) : null;
  const grounds = [
    phrase("forecast.meaning", { limit }),
    describeVolume(subject, volume),
    subject.unit === "step" && phrase("forecast.steps"),
    subject.unit === "conversation" && phrase("forecast.conversations"),
    volume.scores < volume.needed && phrase("forecast.too_few", { needed: volume.needed }),
    describeJudge(judge),
    open?.errors && phrase("forecast.no_own_labels", { labels: volume.needed, measured: open.errors.catches > 0 }),
    phrase("forecast.steady"),
  ].filter((ground) => !!ground);
  const message = summarize(cases, evidence.to !== null, is_assumed);
  return { agent, volume, judge, labels_needed, cases, is_assumed, ...worded({ message, grounds }) };
}

const rounded = (share: number): number => Number(share.toFixed(4));

/** Flawless, well within the limit, a little over it and far over it. A limit of 0 allows no bad run. */
function ratesAround(limit: number): number[] {
  if (limit === 0) return [0, 0.01, 0.1];
  const margin = Math.min(limit, 1 - limit);
  return [0, limit / 5, limit + margin / 5, limit + margin].map((rate) => Number(rate.toPrecision(6)));
}

function chooseVolume({ rule, evidence, volume, labels }: ForecastSubject): Forecast["volume"] {
  const { risk, over } = rule;
  const needed = risk
    ? leastRunsToPass(risk, labels !== null)
    : Math.max(evidence.min_evaluations, over?.evaluations ?? 1);
  const median = volume?.versions.toSorted((a, b) => a.sampled - b.sampled || a.stored - b.stored)[
    Math.floor(volume.versions.length / 2)
  ];
  if (!median) return { scores: Math.max(ASSUMED_SCORES, 2 * needed), source: "assumed", sampled: null, needed };
  const toppedUp = evidence.to === null ? 0 : Math.min(median.stored, risk ? mostRunsFor(risk.at_most) : needed);
  const sampled = Math.round(median.sampled);
  return { scores: Math.max(sampled, Math.round(toppedUp)), source: "measured", sampled, needed };
}

function describeVolume({ agent, evidence, volume }: ForecastSubject, { scores, sampled }: Forecast["volume"]): Phrase {
  if (!volume || sampled === null || agent === null) return phrase("forecast.volume.assumed", { scores });
  return sentences(
    phrase("forecast.volume", { agent, sampled, versions: volume.versions.length, days: evidence.days }),
    scores > sampled && phrase("forecast.volume.wait", { scores }),
  );
}

function describeJudge(judge: JudgeRates | null): Phrase {
  if (!judge) return phrase("forecast.rule");
  const describe = (runs: "bad" | "good", { rate, source, labels }: JudgeRate): Phrase =>
    phrase(`forecast.judge.${source}`, { runs, rate, labels });
  return sentences(describe("bad", judge.catches), describe("good", judge.false_alarms));
}

/** Of the worst bad version, and the good one that is nearest to the limit. */
function summarize(cases: Case[], isGated: boolean, assumed: boolean): Phrase {
  const [good, bad] = ["good", "bad"].map((kind) => cases.findLast(({ version }) => version === kind));
  const sayOf = (one: Case): Phrase => {
    const { passed, stopped, unproven, ever_passed } = one.unreviewed;
    const rate = one.true_rate;
    if (!isGated) return phrase("forecast.fires", { version: one.version, rate, stopped });
    return one.version === "bad"
      ? phrase("forecast.passes_bad", { rate, passed, ever_passed })
      : phrase("forecast.stops_good", { rate, stopped, unproven });
  };
  return sentences(assumed && phrase("forecast.assumed"), bad && sayOf(bad), good && sayOf(good));
}
