import { verdictSchema } from "@crivo/core/gate/answer";
import { Counter, Histogram, Registry } from "prom-client";

/** What one process has done since it started. A label's values come from the code, never from a request. */
export type Metrics = {
  registry: Registry;
  requests: Counter<"method" | "route" | "status">;
  requestSeconds: Histogram<"method" | "route">;
  executions: Counter<"source">;
  spans: Counter;
  logRecords: Counter;
  gateAnswers: Counter<"verdict">;
  judgments: Counter<"status">;
  judgeCallSeconds: Histogram<"outcome">;
  jobs: Counter<"kind" | "result">;
};

export function createMetrics(): Metrics {
  const registry = new Registry();
  const registers = [registry];
  const counter = <Label extends string>(name: string, help: string, ...labelNames: Label[]): Counter<Label> =>
    new Counter({ name, help, labelNames, registers });

  const metrics: Metrics = {
    registry,
    requests: counter("crivo_http_requests_total", "Requests to the API.", "method", "route", "status"),
    requestSeconds: new Histogram({
      name: "crivo_http_request_duration_seconds",
      help: "Time until the API's answer began.",
      labelNames: ["method", "route"],
      buckets: [0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 30],
      registers,
    }),
    executions: counter("crivo_executions_ingested_total", "New executions, sent in a batch or a file.", "source"),
    spans: counter("crivo_spans_ingested_total", "Spans taken over OTLP."),
    logRecords: counter("crivo_log_records_ingested_total", "Log records with GenAI content, taken over OTLP."),
    gateAnswers: counter("crivo_gate_answers_total", "Answers of the gate.", "verdict"),
    judgments: counter("crivo_judgments_total", "Evaluations that were finished, by a judge or by rules.", "status"),
    judgeCallSeconds: new Histogram({
      name: "crivo_judge_call_duration_seconds",
      help: "Calls to a judge for an evaluation.",
      labelNames: ["outcome"],
      buckets: [0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60, 300],
      registers,
    }),
    jobs: counter("crivo_jobs_total", "Jobs that the worker ran.", "kind", "result"),
  };
  // Prometheus sees no increase in a series that begins at 1, so an alert would miss the first error.
  for (const verdict of verdictSchema.options) metrics.gateAnswers.inc({ verdict }, 0);
  for (const status of ["scored", "abstained", "error"]) metrics.judgments.inc({ status }, 0);
  return metrics;
}
