import { countOf, formatShare, type Words } from "./english.ts";
import { count, list, number, share, t } from "./template.ts";

/** A tenth of the lowest limit that a policy can have. */
const LEAST_WORTH_SAYING = 0.0001;

/** To two digits, and away from what the bound rules out, so that the words never claim more than it does. */
function formatBound(bound: number, round: (value: number) => number): string {
  if (bound <= 0) return "0%";
  const unit = 10 ** (Math.floor(Math.log10(bound)) - 1);
  return `${Number((round(Number((bound / unit).toPrecision(12))) * unit * 100).toPrecision(3))}%`;
}
const up = (bound: number): string => formatBound(bound, Math.ceil);
const down = (bound: number): string => formatBound(bound < LEAST_WORTH_SAYING ? 0 : bound, Math.floor);

export { down as formatLowerBound, up as formatUpperBound };

type Bounds = {
  low: number;
  high: number;
  confidence: number;
  version: string;
  condition: Words;
  latest: boolean;
  unchecked: boolean;
};

const claim = (p: Bounds, amount: string): string =>
  `With ${Number((p.confidence * 100).toPrecision(4))}% confidence, ${p.unchecked ? "the judge finds that " : ""}${p.condition} in ${amount} of ${p.version}'s ${p.latest ? "latest " : ""}runs.`;

/** What the bounds on a version's rate of bad runs say, what they rest on, and the ways to narrow them. */
export const RISK = {
  "issue.risk.zero":
    "must be above 0, since no sample can show a rate of 0. For what must never happen, leave out risk: one bad score then blocks",
  "issue.risk.tiny": t`must be at least ${share("least")}. For rarer faults, leave out risk: one bad score then blocks`,
  "issue.risk.confidence": "must be from 80% to 99.99%",
  "issue.risk.over": "can't be used with over. A risk policy already watches the latest runs, so leave over out",
  "issue.risk.log": "needs the action alert or block, since log would record the same breaches without it",
  "policy.risk": t`in more than ${share("at_most")} of runs`,
  "policy.risk_in_full": (p: { at_most: number; confidence: number; basis: "truth" | "judged" }) =>
    `in more than ${formatShare(p.at_most)} of runs ${p.basis === "truth" ? "in truth" : "as judged"}, with ${Number((p.confidence * 100).toPrecision(4))}% confidence`,

  "risk.pass": (p: Bounds) => claim(p, `at most ${up(p.high)}`),
  "risk.fail": (p: Bounds) => claim(p, `at least ${down(p.low)}`),
  "risk.inconclusive": (p: Bounds) => claim(p, `${down(p.low)} to ${up(p.high)}`),
  "risk.nothing_known": t`No fair sample of ${"version"}'s runs has been judged yet.`,
  "risk.limit": t`The limit is ${share("at_most")}.`,
  "risk.over_limit": (p: { low: number; at_most: number }) =>
    `At least ${down(p.low)} of runs; the limit is ${share("at_most")(p)}`,
  "risk.unchecked": "The judge is unchecked: this makes no allowance for its mistakes.",

  "risk.sample": (p: { runs: number; breaches: number; newest: boolean }) =>
    `A fair sample of ${p.newest ? "the newest " : ""}${countOf(p.runs, "run")}, with ${countOf(p.breaches, "breach", "breaches")}. A conversation or a case counts once.`,
  "risk.environments": t`Only runs from ${list("names", " or ")} count.`,
  "risk.turned": t`The latest runs are worse than the whole sample of ${count("runs", "run")}, so they are bounded by themselves.`,
  "risk.reviews": t`People cleared ${count("cleared", "flag")} and confirmed ${number("confirmed")}.`,
  "risk.unjudged": t`${count("runs", "run")} without a score or a label, counted against a pass.`,
  "risk.erased": t`Nobody can review ${count("runs", "flagged or unscored run")} whose content was erased.`,
  "risk.unsampled": t`${count("runs", "run")} standing for traffic that was sampled at a lower rate or by an earlier evaluator version, counted against a pass.`,
  "risk.thinned": t`It leaves out about ${count("runs", "judged run")} of traffic that was sampled at a higher rate. Such a sample can be drawn anew, so its bounds are wider.`,
  "risk.steps": t`One step, drawn at random, stands for each run. ${number("without")} of ${count("runs", "run")} read had no such step, and those are left out.`,
  "risk.luck": t`Other turns, trials or steps were flagged or unscored more often than those picked, which counts as ${count("runs", "more run")} against a pass.`,
  "risk.own_labels": t`${count("runs", "random label")} on this version, of which people found ${number("bad")} bad.`,
  "risk.unmeasured": "The judge is unmeasured: this agent has no label on it that was drawn at random or by class.",
  "risk.judge": (p: { bad: number; good: number; catches: number; low: number; high: number }) =>
    `On ${p.bad} bad and ${countOf(p.good, "good run")} that people labelled, the judge catches at least ${down(p.catches)} of bad runs, and flags ${down(p.low)} to ${up(p.high)} of good ones.`,
  "risk.dropped": "This version's own labels disagree with those on other versions, which are therefore left out.",

  "risk.assumes_traffic": "The runs to come are like those that were sent.",
  "risk.assumes_judge": "The judge is right.",
  "risk.assumes_labels": "People's labels are right.",
  "risk.assumes_steady": "Runs that came after the labels were drawn are like those that came before.",
  "risk.assumes_alike": "The judge errs on this version as it did on the versions that it was measured on.",

  "gate.risk": (p: { policy: string; finding: Words }) => `Policy "${p.policy}": ${p.finding}`,
  "remedy.risk.exceeded": "Ship a fixed version. If flagged runs are in fact good, label them so.",
  "remedy.risk.errors": t`"${"evaluator"}" left runs without a score. The latest error: ${"cause"} Once that is fixed, judge what is missing, as --wait does.`,
  "remedy.risk.unscored": t`"${"evaluator"}" left ${count("runs", "run")} without a score. Their evaluations say why, such as that what a rule checks was not recorded.`,
  "remedy.risk.erased": t`No queue can show ${count("runs", "flagged or unscored run")} whose content was erased. Only a label by the run's id settles one.`,
  "remedy.risk.judge": (p: { runs: number; cost_usd: string | null }) =>
    `Judge about ${countOf(p.runs, "more stored run")}, ${p.cost_usd === null ? "at a cost that is not known yet" : p.cost_usd === "0" ? "at no cost" : `at about $${p.cost_usd}`}. The option --wait does that: it stops once the bounds decide, and takes more if these turn out worse.`,
  "remedy.risk.send": t`Send about ${count("runs", "more run")} of this version, each of a new conversation or case.`,
  "remedy.risk.review": t`Review about ${count("runs", "run")} that the evaluator flagged or left without a score.`,
  "remedy.risk.label": t`Label about ${count("runs", "run")}, drawn at random, so that the version and the judge are measured.`,
  "remedy.risk.too_near":
    "Its rate is too near the limit for any sample within reach to tell. Ship a better version, or measure the judge more closely.",
};
