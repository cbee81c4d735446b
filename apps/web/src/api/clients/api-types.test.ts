import { expect, test } from "vitest";
import { describeApi } from "../describe-api.ts";
import { routes } from "../routes.ts";
import { writePython, writeTypeScript } from "./testing/write-types.ts";

const { paths } = describeApi(routes);
const requestOf = (path) => paths[`/api/v1${path}`].post.requestBody.content["application/json"].schema;
const answerOf = (path, status = 200) =>
  paths[`/api/v1${path}`].post.responses[status].content["application/json"].schema;

const viewOf = (path) => paths[`/api/v1${path}`].get.responses[200].content["application/json"].schema;
const pick = (schema, names, more = {}) => ({
  ...schema,
  properties: { ...Object.fromEntries(names.map((name) => [name, schema.properties[name]])), ...more },
});

// A result has hundreds of figures. The clients name those that a script acts on, and leave the reports open.
const result = viewOf("/experiments/{id}/result");
const analysis = pick(
  result.properties.analysis,
  ["conclusion", "criteria", "warnings", "split", "paired_cases", "difference", "improved", "regressed"],
  { baseline: { type: "object" }, candidate: { type: "object" }, splits: { type: "object" } },
);
const execution = requestOf("/executions").properties.executions.items;
const SCHEMAS = {
  IngestResult: answerOf("/executions"),
  GateQuestion: requestOf("/gate/checks"),
  GateAnswer: answerOf("/gate/checks"),
  Sweep: answerOf("/sweeps", 202),
  RollbackRequest: requestOf("/rollbacks"),
  Rollback: answerOf("/rollbacks"),
  Feedback: requestOf("/feedback").properties.feedback.items,
  FeedbackCounts: answerOf("/feedback"),
  FeedbackTokenRequest: requestOf("/feedback/tokens"),
  FeedbackToken: answerOf("/feedback/tokens"),
  Label: requestOf("/labels").properties.labels.items,
  LabelCounts: answerOf("/labels"),
  ClaimedWork: answerOf("/evaluators/{name}/claims"),
  PublishedRollout: viewOf("/rollouts/current"),
  PendingRun: viewOf("/experiments/{id}/pending-runs").properties.data.items,
  NextTurn: pick(answerOf("/experiments/{id}/turns"), ["state", "wait_ms", "ending", "error"], { task: {} }),
  ExperimentResult: pick(result, ["id", "agent", "baseline", "candidate", "status", "progress", "verdict"], {
    analysis,
  }),
};

test("the clients' types are those of the OpenAPI document", async () => {
  const packages = "../../../../../packages";
  await expect(writeTypeScript({ Execution: execution, ...SCHEMAS })).toMatchFileSnapshot(
    `${packages}/sdk/src/api-types.ts`,
  );
  // The client fills in the id and the agent, and Python has no Partial.
  await expect(writePython({ ExecutionFields: { ...execution, required: [] }, ...SCHEMAS })).toMatchFileSnapshot(
    `${packages}/python/src/crivo/api_types.py`,
  );
});

test("a promotion is asked and answered as a check is, since the clients use one type for both", () => {
  expect([requestOf("/promotions"), answerOf("/promotions")]).toEqual([SCHEMAS.GateQuestion, SCHEMAS.GateAnswer]);
});

test("runs are answered as executions are, since the clients use one type for both", () => {
  expect(answerOf("/experiments/{id}/runs")).toEqual(SCHEMAS.IngestResult);
});
