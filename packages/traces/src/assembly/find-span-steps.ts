import { type Execution, isLoss, otlpSummarySchema } from "@crivo/core/executions/execution";
import type { StepSelector } from "@crivo/core/executions/step";
import { type FoundStep, toStepExecution, UNKNOWN_STEPS } from "@crivo/core/executions/step";
import { maskExecution } from "@crivo/core/privacy/mask-execution";
import type { SpanNode } from "../senders/sender.ts";
import { type AssemblyOptions, withoutJudging } from "./assemble-execution.ts";
import { chooseSteps } from "./choose-steps.ts";
import { describeStep } from "./describe-step.ts";
import { readSteps } from "./read-steps.ts";

/** The spans of `run` that the selector takes, but for tools. Each is read only when it is asked for. */
export function* findSpanSteps(
  run: Execution,
  nodes: readonly SpanNode[],
  selector: StepSelector,
  { judgeOpening, price, mask }: AssemblyOptions,
): Generator<FoundStep> {
  const trace = otlpSummarySchema.parse(run.otlp);
  const otlp = { ...trace, gaps: trace.gaps.filter(isLoss) };
  const steps = withoutJudging(readSteps(nodes), judgeOpening);
  for (const chosen of chooseSteps(steps, selector)) {
    const read = { ...describeStep(steps, chosen, price), otlp };
    const own = mask ? maskExecution(mask, read) : read;
    // After masking, so that a rule about `sources` holds for this copy too.
    if (chosen.label.kind === "retrieval") own.output ??= own.sources;
    yield { step: chosen.label, content: toStepExecution(run, chosen.label, own) };
  }
  if (otlp.gaps.length > 0) yield UNKNOWN_STEPS;
}
