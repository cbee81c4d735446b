import type { RouteOutput } from "@/api/route-types";
import type { RowOf } from "./hooks.ts";

// Names for the API's answers that several files show. A type that one file uses stays in that file.

export type Agent = RouteOutput<"GET /agents/{name}">;
export type Alert = RowOf<"GET /alerts">;
export type AuditEntry = RowOf<"GET /audit">;
export type ChangeRequest = RowOf<"GET /change-requests">;
export type Conversation = RouteOutput<"GET /conversations/{id}">;
export type Dataset = RowOf<"GET /datasets">;
export type Delivery = RowOf<"GET /webhook-deliveries">;
export type Environment = RowOf<"GET /environments">;
export type Evaluation = RouteOutput<"GET /evaluations/{id}">;
export type Evaluator = RowOf<"GET /evaluators">;
export type EvaluatorDetail = RouteOutput<"GET /evaluators/{name}">;
export type EvaluatorVersion = NonNullable<Evaluator["current_version"]>;
export type Experiment = RouteOutput<"GET /experiments/{id}">;
export type ExperimentResult = RouteOutput<"GET /experiments/{id}/result">;
export type Label = RowOf<"GET /labels">;
export type Member = RowOf<"GET /members">;
export type Overview = RouteOutput<"GET /overview">;
export type Policy = RowOf<"GET /policies">;
export type Provider = RowOf<"GET /providers">;
export type ReviewItem = NonNullable<RouteOutput<"POST /review-queues/{name}/claim">["item"]>;
export type Queue = RowOf<"GET /review-queues">;
export type Workbench = RouteOutput<"GET /evaluators/{name}/workbench">;
export type Webhook = RowOf<"GET /webhooks">;
