import { describeJudgeErrors } from "@crivo/core/risk/judge-errors";
import type { MetricEvidence, Rollout, StepView } from "@crivo/core/rollouts/rollout";
import { formatShare } from "@crivo/core/values/numbers";
import { countOf } from "@crivo/core/values/text";
import { formatPoints } from "@crivo/core/wording/english";
import { word } from "@crivo/core/wording/phrase";
import { clsx } from "clsx";
import type { ReactNode } from "react";
import { paths } from "@/client/paths";
import { Card, CountFact, Fact, Facts } from "@/ui/card";
import { TextLink } from "@/ui/text-link";
import { Muted, Time, Unknown } from "@/ui/values";
import { IntervalPlot } from "./interval-plot.tsx";
import { nameOfStep, RolloutBadge } from "./rollout-parts.tsx";

/** The plan from left to right, then each step's evidence, newest first. */
export function Steps({ rollout }: { rollout: Rollout }): ReactNode {
  const full = { name: "Full", status: rollout.status === "completed" ? "completed" : "planned" };
  const tiles = [...rollout.steps.map((step) => ({ name: nameOfStep(step), status: step.status })), full];
  return (
    <>
      <ol aria-label="Steps" className="grid grid-cols-[repeat(auto-fit,minmax(9rem,1fr))] gap-3">
        {tiles.map(({ name, status }) => (
          <li
            key={name}
            aria-current={status === "running" ? "step" : undefined}
            className={clsx("space-y-1 rounded-lg border p-3", status === "running" && "border-accent")}
          >
            <p className="font-semibold">{name}</p>
            <RolloutBadge value={status === "planned" && rollout.stop ? "not_reached" : status} />
          </li>
        ))}
      </ol>
      {rollout.steps
        .filter(({ evidence }) => evidence.length > 0)
        .reverse()
        .map((step) => (
          <Card key={step.share} flush title={nameOfStep(step)} description={<When step={step} />}>
            <div className="divide-y">
              {step.evidence.map((metric) => (
                <Metric key={`${metric.evaluator} ${metric.measure}`} {...{ metric, step, rollout }} />
              ))}
            </div>
          </Card>
        ))}
    </>
  );
}

function When({ step: { started_at, ended_at, ended_by } }: { step: StepView }): ReactNode {
  return ended_at ? (
    <>
      As it stood when {ended_by} ended the step, <Time value={ended_at} />
    </>
  ) : (
    <>
      From the random sample. Started <Time value={started_at} />
    </>
  );
}

function Metric({ metric, step, rollout }: { metric: MetricEvidence; step: StepView; rollout: Rollout }): ReactNode {
  const { evaluator, evaluator_version, answering_models, measure, interval, stable, candidate, history } = metric;
  const ofStep = {
    agent: rollout.agent,
    environment: rollout.environment,
    evaluator,
    evaluator_version: evaluator_version?.toString(),
    received_from: step.started_at,
    received_to: step.ended_at,
  };
  const arm = (version: string, { mean, scores }: MetricEvidence["stable"]): ReactNode => (
    <>
      {mean === null ? <Unknown /> : formatShare(mean)}{" "}
      <TextLink className="text-xs" href={paths.evaluations({ ...ofStep, version })}>
        {countOf(scores, "score")}
      </TextLink>
    </>
  );
  return (
    <div className="grid gap-x-6 gap-y-3 p-4 lg:grid-cols-[22rem_1fr]">
      <div className="min-w-0 space-y-3">
        <h3 className="wrap-anywhere flex flex-wrap items-center gap-2 font-medium">
          <span>
            {measure} of <TextLink href={paths.evaluator(evaluator)}>{evaluator}</TextLink>{" "}
            {evaluator_version !== null && <Muted>v{evaluator_version}</Muted>}
          </span>
          <RolloutBadge value={metric.verdict} />
          {metric.as_judged && <Muted>as judged</Muted>}
        </h3>
        <Facts>
          <Fact label="Difference, in points">
            {interval ? `${formatPoints(interval.lower)} to ${formatPoints(interval.upper)}` : <Unknown />}
          </Fact>
          <Fact label="Margin, in points">{formatPoints(-metric.margin)}</Fact>
          {metric.judged_margin !== null && (
            <Fact label="Margin in the judge's scores">{formatPoints(-metric.judged_margin)}</Fact>
          )}
          <Fact label={`Stable, ${rollout.stable_version}`}>{arm(rollout.stable_version, stable)}</Fact>
          <Fact label={`Candidate, ${rollout.candidate_version}`}>{arm(rollout.candidate_version, candidate)}</Fact>
          <CountFact label="Unjudged" value={stable.unjudged + candidate.unjudged} />
          <CountFact label="Waiting" value={metric.waiting} />
          {metric.left_out && (
            <CountFact
              label={step.stage === "shadow" ? "Without a shadow" : "Without a version"}
              value={metric.left_out.runs}
            />
          )}
          {answering_models.length > 0 && <Fact label="Judged by">{answering_models.join(", ")}</Fact>}
        </Facts>
        {metric.allowance && <p className="text-muted text-xs">{word(describeJudgeErrors(metric.allowance))}</p>}
        {(metric.restarts > 0 || answering_models.length > 1) && (
          <p className="text-muted text-xs">
            The interval started again when the judge's version or model last changed.{" "}
            {metric.carried_harm
              ? "With the scores from before, there is harm."
              : "Scores from before can only show harm."}
          </p>
        )}
      </div>
      {history.length > 1 ? (
        <IntervalPlot metric={metric} unit={step.stage === "shadow" ? "pair" : "score"} />
      ) : (
        <p className="self-center text-center text-muted">The interval is drawn once both versions have scores.</p>
      )}
    </div>
  );
}
