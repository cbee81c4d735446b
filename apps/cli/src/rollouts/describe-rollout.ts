import { describeStep } from "@crivo/core/rollouts/plan";
import type { MetricEvidence, Rollout, RolloutSummary } from "@crivo/core/rollouts/rollout";
import { type Line, type Style, styled, toTable } from "../terminal/print.ts";

const COLOURS: Record<Rollout["status"], Style> = { running: "yellow", completed: "green", stopped: "red" };

export function describeRollout(rollout: Rollout): Line[] {
  const { id, status, step, steps, stop, holds, can_advance } = rollout;
  const evidence = steps[step - 1]?.evidence ?? [];
  const headings = ["EVALUATOR", "MEASURE", "STABLE (SCORES)", "CANDIDATE (SCORES)", "DIFFERENCE", "MARGIN", "VERDICT"];
  return [
    [styled(status.toUpperCase(), "bold", COLOURS[status]), `  ${summarize(rollout)}`],
    ...(stop ? [["  ", stop.message, styled(` [${stop.cause}]`, "red")]] : []),
    ...(stop?.alert_id ? [styled(`  Alert ${stop.alert_id}`, "dim")] : []),
    "",
    ...steps.map(
      (one, index) =>
        `  ${index + 1}. ${describeStep(one)}: ${stop && one.status === "planned" ? "not reached" : one.status}`,
    ),
    ...(evidence.length ? ["", ...toTable(headings, evidence.map(toEvidenceRow))] : []),
    ...holds.flatMap(({ code, message, remedy }) => [
      "",
      [`  ${message} `, styled(`[${code}]`, "yellow")],
      `  To clear it: ${remedy}`,
    ]),
    "",
    can_advance ? `It can advance: crivo rollout advance ${id} --from-step ${step}` : styled(`Rollout ${id}`, "dim"),
  ];
}

function summarize(rollout: Rollout): string {
  const { agent, candidate_version, stable_version, environment, step, steps } = rollout;
  const subject = `${agent} ${candidate_version}`;
  switch (rollout.status) {
    case "running":
      return `${subject} is at step ${step} of ${steps.length} in ${environment}: ${describeStep(rollout)}, beside ${stable_version}.`;
    case "completed":
      return `${subject} was promoted to ${environment}.`;
    case "stopped":
      return `The rollout of ${subject} to ${environment} stopped at step ${step} of ${steps.length}.`;
  }
}

function toEvidenceRow(evidence: MetricEvidence): string[] {
  const { evaluator, measure, stable, candidate, interval, margin, judged_margin, verdict, as_judged } = evidence;
  const points = (value: number): string => (value * 100).toFixed(1);
  const arms = [stable, candidate].map(({ mean, scores }) => `${mean === null ? "-" : points(mean)} (${scores})`);
  const difference = interval ? `${points(interval.lower)} to ${points(interval.upper)}` : "-";
  const limit = judged_margin === null ? points(-margin) : `${points(-judged_margin)} (${points(-margin)} in truth)`;
  return [evaluator, measure, ...arms, difference, limit, as_judged ? `${verdict}, as judged` : verdict];
}

export function describeRollouts(rollouts: RolloutSummary[]): Line[] {
  if (rollouts.length === 0) return ["No rollouts match."];
  return toTable(
    ["ID", "STATUS", "AGENT", "ENVIRONMENT", "STABLE", "CANDIDATE", "STEP", "STARTED"],
    rollouts.map((rollout) => [
      rollout.id,
      rollout.stop ? `stopped (${rollout.stop.cause})` : rollout.status,
      rollout.agent,
      rollout.environment,
      rollout.stable_version,
      rollout.candidate_version,
      rollout.status === "running" ? describeStep(rollout) : "-",
      rollout.started_at,
    ]),
  );
}
