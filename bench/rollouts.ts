// How often the default rollout stops a version that is no worse, and how many scores its steps take to decide.
//   node bench/rollouts.ts
import { describeStep, planSchema, type Step } from "../packages/core/src/rollouts/plan.ts";
import { drawScores, type PassRates, shareStopped, weighStep } from "../packages/core/src/rollouts/testing/simulate.ts";

const [ROLLOUTS, SCORES_PER_STEP] = [500, 2000];
const [SEEDS, MOST_SCORES] = [100, 256_000];
const MARGIN = 0.05;
const PLAN = planSchema.parse({ metrics: [{ evaluator: "quality", measure: "solved", margin: MARGIN }] });

/** Pairs in shadow, and both arms' scores in a canary. Clearing is read off the plot, so it is up to 2% late. */
function scoresUntil(verdict: "harm" | "cleared", step: Step, rates: PassRates, seed: number): number {
  for (let count = 250; count <= MOST_SCORES; count *= 2) {
    const { history } = weighStep(PLAN, step, drawScores(String(seed), step, rates, count));
    const decided = history.find(({ lower, upper }) => lower > -MARGIN + 1e-9 || upper < -MARGIN - 1e-9);
    if (decided) return decided.upper < -MARGIN === (verdict === "harm") ? decided.scores : Infinity;
  }
  return Infinity;
}

for (const candidate of [0.9, 0.9 - MARGIN]) {
  const stopped = shareStopped(PLAN, { stable: 0.9, candidate }, ROLLOUTS, SCORES_PER_STEP);
  console.log(`0.90 to ${candidate.toFixed(2)}: ${Math.round(stopped * ROLLOUTS)} of ${ROLLOUTS} rollouts stopped`);
  if (stopped > PLAN.alpha) process.exitCode = 1;
}

for (const [verdict, candidate] of [
  ["harm", 0.75],
  ["cleared", 0.9],
] as const) {
  for (const step of PLAN.steps) {
    const counts = Array.from({ length: SEEDS }, (_, seed) =>
      scoresUntil(verdict, step, { stable: 0.9, candidate }, seed),
    );
    counts.sort((a, b) => a - b);
    const reached = counts.filter(Number.isFinite).length;
    const spread = `median ${counts[SEEDS / 2]}, nine in ten by ${counts[SEEDS * 0.9 - 1]}`;
    console.log(
      `0.90 to ${candidate.toFixed(2)}, ${describeStep(step)}: ${verdict} in ${reached} of ${SEEDS}; ${spread}`,
    );
    if (verdict === "harm" && reached < SEEDS * (1 - PLAN.alpha)) process.exitCode = 1;
  }
}
