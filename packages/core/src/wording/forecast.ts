import { countOf, formatChance, formatShare } from "./english.ts";
import { count, t } from "./template.ts";

type Kind = "good" | "bad";
type Rate = { runs: Kind; rate: number; labels: number };
type About = { policy: string | null; evaluator: string };

const aVersion = (kind: Kind, rate: number): string =>
  rate === 0 ? "a flawless version" : `a ${kind} version, with ${formatShare(rate)} bad runs,`;
const thePolicy = (name: string | null): string => (name === null ? "This policy" : `Policy "${name}"`);

/** How often a policy would be wrong, and why one could never be decided. */
export const FORECAST = {
  "forecast.assumed": "An example only, since the volume or the judge's errors are assumed.",
  "forecast.passes_bad": (p: { rate: number; passed: number; ever_passed: number }) =>
    `It would pass ${aVersion("bad", p.rate)} ${formatChance(p.passed)} of the time${formatChance(p.ever_passed) === formatChance(p.passed) ? "" : `, or ${formatChance(p.ever_passed)} if the gate is asked early`}.`,
  "forecast.stops_good": (p: { rate: number; stopped: number; unproven: number }) =>
    `It would stop ${aVersion("good", p.rate)} ${formatChance(p.stopped)} of the time${p.unproven >= 0.001 ? `, and leave it unproven ${formatChance(p.unproven)} of the time` : ""}.`,
  "forecast.fires": (p: { version: Kind; rate: number; stopped: number }) =>
    `It would fire on ${aVersion(p.version, p.rate)} ${formatChance(p.stopped)} of the time.`,

  "forecast.meaning": (p: { limit: number }) =>
    `A version is bad if ${p.limit === 0 ? "any" : `over ${formatShare(p.limit)}`} of its runs truly meet the condition, whatever their scores say.`,
  "forecast.volume": (p: { agent: string; sampled: number; versions: number; days: number }) =>
    `Sampling gives a version of ${p.agent} about ${countOf(p.sampled, "score")} that count, going by ${p.versions === 1 ? "its one version" : `the median of its ${p.versions} versions`} in the last ${countOf(p.days, "day")}.`,
  "forecast.volume.wait": t`The chances are for ${count("scores", "score")}, since --wait judges stored runs where the gate needs them.`,
  "forecast.volume.assumed": t`The volume is unknown, for lack of recent traffic that the evaluator samples. Assumed: ${count("scores", "score")} for each version.`,
  "forecast.too_few": t`That is too few: even a flawless version needs ${count("needed", "score")}.`,
  "forecast.rule": "A rule's score is the truth, so it makes no mistakes.",
  "forecast.judge.measured": (p: Rate) =>
    `The judge flags about ${formatShare(p.rate)} of ${p.runs} runs, measured on ${countOf(p.labels, `${p.runs} run`)} that people labelled.`,
  "forecast.judge.assumed": (p: Rate) =>
    `How many ${p.runs} runs the judge flags is unknown, with ${countOf(p.labels, "label")} to measure it. Assumed: ${formatShare(p.rate)}.`,
  "forecast.no_own_labels": (p: { labels: number; measured: boolean }) =>
    `${p.measured ? "The version has no random labels of its own here." : "Until the judge is measured, scores alone pass no version."} About ${countOf(p.labels, "random label")} of its own would pass a flawless one.`,
  "forecast.steps":
    "Only runs that take such a step are counted, each as one score. A policy without risk tests every step, so it fires more often where a run has several.",
  "forecast.conversations": "Each conversation counts as one run.",
  "forecast.steady": "Runs are taken to be independent, sampled alike, and bad at a steady rate.",

  "warning.not_sampling": (p: About) =>
    `${thePolicy(p.policy)} can bound nothing, since ${p.evaluator} judges no traffic. Give ${p.evaluator} a sampling rate.`,
  "warning.no_fair_sample": (p: About & { agent: string | null }) =>
    `${thePolicy(p.policy)} has no fair sample to bound, since ${p.evaluator} samples ${p.agent === null ? "traffic" : `${p.agent}'s traffic`} at a rate of 0. Runs that are always judged are not one. Raise the rate.`,
  "warning.out_of_reach": (p: {
    policy: string | null;
    agent: string;
    at_most: number;
    needed: number;
    pace: number;
    reach: number;
    days: number;
    to: string | null;
  }) =>
    `${thePolicy(p.policy)} ${p.to === null ? `could never show that a version of ${p.agent} is within its limit` : `could never pass a version of ${p.agent} to ${p.to}`}. A limit of ${formatShare(p.at_most)} takes at least ${countOf(p.needed, "run")}, all good. At about ${countOf(p.pace, "run")} a day, ${p.agent} gives it ${countOf(p.reach, "run")} within the ${countOf(p.days, "day")} of max_evidence_days, counting one for each conversation or case.`,
  "remedy.reach.sample": t`Raise the sampling rate of ${"evaluator"}, or the limit.`,
  "remedy.reach.send": "Raise the limit or max_evidence_days, lower the confidence, or send more runs.",
  "warning.more_agents": (p: { policy: string | null; agents: string[] }) =>
    `${thePolicy(p.policy)} has too few runs of these agents too: ${p.agents.join(", ")}.`,
};
