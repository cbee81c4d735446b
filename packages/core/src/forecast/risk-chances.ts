import { decideRisk, measureJudge, type RiskQuestion, type RiskVerdict } from "../risk/decide-risk.ts";
import { type LabelledVerdicts, NO_COUNTS, NO_LABELS } from "../risk/facts.ts";
import type { JudgeErrors } from "../risk/judge-errors.ts";
import { mostRunsFor, type RiskLimit } from "../risk/limit.ts";
import { addCounts, binomial, chanceOf, type Distribution } from "../statistics/binomial.ts";
import { sum } from "../statistics/sum.ts";
import type { Chances, Flags } from "./chances.ts";

/** A risk policy's question about a version that has yet to run, with what the gate would know of the judge. */
export type OpenQuestion = { question: RiskQuestion; errors: JudgeErrors | null };

const FIRST_LOOK = 4;
const GROWTH = 1.5;
const NEGLIGIBLE = 1e-7;

export function askAhead(risk: RiskLimit, is_judge: boolean, judge_errors: LabelledVerdicts[]): OpenQuestion {
  const question = { ...risk, is_judge, judge_errors, is_cut: false, whole: { counts: NO_COUNTS }, recent: [] };
  return { question, errors: measureJudge(question) };
}

/** The sizes at which a growing sample is decided: each half as large again as the last, and its whole size. */
export function looksUpTo(runs: number): number[] {
  const looks = [];
  for (let size = FIRST_LOOK; size < runs; size = Math.ceil(size * GROWTH)) looks.push(size);
  return [...looks, runs];
}

/**
 * Follows the distribution of the count of flags from look to look, and has `decideRisk` decide the counts. With
 * reviews it follows the flags that people confirm, and those that they clear stand at their expected number.
 */
export function riskChances(open: OpenQuestion, flags: Flags, scores: number, isReviewed: boolean): Chances {
  const { question, errors } = open;
  const most = mostRunsFor(question.at_most);
  const rate = isReviewed ? flags.real : flags.real + flags.mistaken;
  const looks = looksUpTo(Math.min(scores, most)).map((runs) => ({ runs, is_cut: false }));
  if (scores > most) looks.push({ runs: most, is_cut: true });

  // The versions that have not failed, and of those the ones that have never passed.
  let standing: Distribution = { first: 0, chances: [1] };
  let waiting = standing;
  let [seen, passed, stopped, ever_passed] = [0, 0, 0, 0];
  for (const { runs, is_cut } of looks) {
    const more = binomial(runs - seen, rate);
    [standing, waiting, seen] = [addCounts(standing, more, NEGLIGIBLE), addCounts(waiting, more, NEGLIGIBLE), runs];
    const verdicts = decideEach(standing, (count) => {
      const cleared = isReviewed ? Math.min(runs - count, Math.round(runs * flags.mistaken)) : 0;
      const counts = { ...NO_COUNTS, runs, flagged: count + cleared, cleared, confirmed: isReviewed ? count : 0 };
      return decideRisk({ ...question, is_cut, whole: { counts } }, errors).verdict;
    });
    const { first } = standing;
    const only = (some: Distribution, ...kept: RiskVerdict[]): Distribution => ({
      first,
      chances: verdicts.map((verdict, index) => (kept.includes(verdict) ? chanceOf(some, first + index) : 0)),
    });
    passed = sum(only(standing, "pass").chances);
    stopped += sum(only(standing, "fail").chances);
    ever_passed += sum(only(waiting, "pass").chances);
    [standing, waiting] = [only(standing, "pass", "inconclusive"), only(waiting, "inconclusive")];
  }
  return { passed, stopped, unproven: Math.max(0, 1 - passed - stopped), ever_passed };
}

/** The verdict for each count. Verdicts come in long stretches, so only the middle and each change are looked for. */
function decideEach({ first, chances }: Distribution, decide: (count: number) => RiskVerdict): RiskVerdict[] {
  const verdicts = new Array<RiskVerdict>(chances.length);
  const at = (index: number): RiskVerdict => (verdicts[index] ??= decide(first + index));
  const fill = (from: number, to: number, isWhole: boolean): void => {
    const [isAlike, middle] = [at(from) === at(to), Math.floor((from + to) / 2)];
    if (middle === from) return;
    if (isAlike && !isWhole) verdicts.fill(at(from), from, to);
    else {
      fill(from, middle, false);
      fill(middle, to, false);
    }
  };
  if (chances.length > 0) fill(0, chances.length - 1, true);
  return verdicts;
}

/** The fewest runs that can pass: none of them is flagged and, where a judge must be checked, people label them all. */
export function leastRunsToPass(risk: RiskLimit, is_judge: boolean): number {
  const { question, errors } = askAhead(risk, is_judge, []);
  let [tooFew, enough] = [0, mostRunsFor(risk.at_most)];
  while (enough - tooFew > 1) {
    const runs = Math.floor((tooFew + enough) / 2);
    const whole = { counts: { ...NO_COUNTS, runs }, labels: { ...NO_LABELS, runs, judged: runs } };
    if (decideRisk({ ...question, whole }, errors).verdict === "pass") enough = runs;
    else tooFew = runs;
  }
  return enough;
}
