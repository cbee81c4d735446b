import { countOwnLabels, countVerdicts, type LabelledRun } from "../count-labels.ts";
import { decideRisk, measureJudge, type RiskQuestion, type RiskVerdict } from "../decide-risk.ts";
import { NO_COUNTS, NO_LABELS } from "../facts.ts";
import type { JudgeErrors } from "../judge-errors.ts";
import { type Grader, seeded } from "./chance.ts";
import { type Labelling, NO_LABELLING, NO_REVIEW, type Review } from "./people.ts";
import { LIMIT, type Run } from "./stores.ts";
import type { Traffic } from "./traffic.ts";

/** One cell of the grid. A control puts a faulty `decide` in the gate's place. */
export type Scenario = {
  grader: Grader;
  trueRate: number;
  traffic: Traffic;
  review?: Review;
  labelling?: Labelling;
  decide?: (risk: RiskQuestion, errors: JudgeErrors | null) => { verdict: RiskVerdict };
};

export type Answer = { verdict: RiskVerdict; scores: number; reviews: number };

export function nameOf({ grader, trueRate, traffic, review = NO_REVIEW, labelling = NO_LABELLING }: Scenario): string {
  const people = grader.isJudge ? [review.name, labelling.name] : [];
  return [`${Number((trueRate * 100).toFixed(1))}% bad`, grader.name, traffic.name, ...people].join("; ");
}

export function questionFor({ isJudge }: Grader, labels: readonly LabelledRun[] = []): RiskQuestion {
  return {
    at_most: LIMIT,
    confidence: 0.95,
    basis: "truth",
    is_judge: isJudge,
    is_cut: false,
    whole: { counts: NO_COUNTS },
    recent: [],
    judge_errors: countVerdicts(labels),
  };
}

/** The gate's answer after every score of one seeded history. */
export function* play(scenario: Scenario, seed: number): Generator<Answer> {
  const { grader, trueRate, traffic, review = NO_REVIEW, labelling = NO_LABELLING, decide = decideRisk } = scenario;
  const random = seeded(`${nameOf(scenario)} ${seed}`);
  const history = traffic.start({ random, grader, trueRate, received: 0 });
  const question = questionFor(grader, labelling.earlier?.(grader, random));
  const [carried, own, due] = [question.judge_errors, [] as LabelledRun[], new Map<number, Run[]>()];
  let [errors, labels, scores, reviews] = [measureJudge(question), NO_LABELS, 0, 0];

  for (const run of history.scores) {
    scores++;
    const delay = review.delayOf(run, random);
    if (delay !== null) due.set(scores + delay, [...(due.get(scores + delay) ?? []), run]);
    for (const one of due.get(scores) ?? []) {
      history.store.label(one);
      reviews++;
    }
    const chance = labelling.chanceOf?.(run);
    if (chance && random() < chance) {
      history.store.label(run);
      own.push({ ...run, draw: "random", version: "v1", own: true, weight: 1 / chance });
      question.judge_errors = [...countVerdicts(own), ...carried];
      [errors, labels] = [measureJudge(question), countOwnLabels(own)];
    }
    // The gate gives a stretch only the labels on its own runs. With all of them it refuses fewer passes, never more.
    const { is_cut, whole, recent } = history.store.read();
    question.is_cut = is_cut;
    question.whole = { counts: whole.counts, labels };
    question.recent = own.length > 0 ? recent.map(({ counts }) => ({ counts, labels })) : recent;
    yield { verdict: decide(question, errors).verdict, scores, reviews };
  }
}

/** In how many histories the gate ever passed, and ever failed. */
export function countEver(scenario: Scenario, histories: number): { pass: number; fail: number } {
  const ever = { pass: 0, fail: 0 };
  for (let seed = 0; seed < histories; seed++) {
    let [hasPassed, hasFailed] = [false, false];
    for (const { verdict } of play(scenario, seed)) {
      hasPassed ||= verdict === "pass";
      hasFailed ||= verdict === "fail";
    }
    ever.pass += Number(hasPassed);
    ever.fail += Number(hasFailed);
  }
  return ever;
}
