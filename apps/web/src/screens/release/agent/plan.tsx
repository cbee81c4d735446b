import type { RiskReport } from "@crivo/core/gate/risk";
import type { Step } from "@crivo/core/risk/plan";
import { countOf } from "@crivo/core/values/text";
import type { ReactNode } from "react";
import { OpenReviews } from "@/screens/release/gate/open-reviews";
import type { Question } from "@/screens/release/gate/question";
import { formatMoney } from "@/ui/format";

function priceOf(usd: Step["cost_usd"]): string {
  if (usd == null) return "at a cost that is not known yet";
  return Number(usd) === 0 ? "at no cost" : `at about ${formatMoney(usd)}`;
}

/** Each step's task, and why it helps. */
const STEPS: Record<Step["action"], (step: Step) => [string, string]> = {
  judge: ({ runs, cost_usd }) => [
    `Judge about ${countOf(runs, "more stored run")}, ${priceOf(cost_usd)}`,
    "Judging stops as soon as the bounds decide.",
  ],
  send: ({ runs }) => [
    `Send about ${countOf(runs, "more run")} of this version`,
    "Only those of a new conversation or case add to the sample.",
  ],
  review: ({ runs }) => [
    `Review about ${countOf(runs, "run")}`,
    "The evaluator flagged them or left them without a score. Your label replaces what it said.",
  ],
  label: ({ runs }) => [
    `Label about ${countOf(runs, "run")}`,
    "They are drawn at random, which measures both this version and the judge.",
  ],
};

type PlanProps = { report: RiskReport; question: Question; judgeButton: ReactNode };

/** The cheapest steps that should decide an inconclusive risk policy. */
export function Plan({ report: { policy, plan }, question, judgeButton }: PlanProps): ReactNode {
  // The runs to review or label come from the sample, so it is judged first.
  const variant = plan.some(({ action }) => action === "judge") ? "secondary" : "primary";
  const open = (label: string): ReactNode => <OpenReviews {...{ question, policy, variant }}>{label}</OpenReviews>;
  const buttons = { judge: judgeButton, send: null, review: open("Review the runs"), label: open("Label the runs") };
  return (
    <div className="rounded-lg border bg-sunken">
      <h4 className="px-3 pt-2.5 text-muted text-xs">The cheapest way to a verdict</h4>
      <ol aria-label={`Plan for ${policy}`} className="divide-y">
        {plan.map((step, index) => {
          const [task, why] = STEPS[step.action](step);
          return (
            <li key={step.action} className="flex flex-wrap items-center gap-x-6 gap-y-2 px-3 py-2.5">
              <div className="min-w-0 flex-[1_1_20rem]">
                <p className="font-medium">{plan.length > 1 ? `${index + 1}. ${task}` : task}</p>
                <p className="text-muted">{why}</p>
              </div>
              {buttons[step.action]}
            </li>
          );
        })}
      </ol>
    </div>
  );
}
