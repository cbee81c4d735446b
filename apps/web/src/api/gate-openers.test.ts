import { expect, test } from "vitest";
import { listRoutes } from "./route.ts";
import { routes } from "./routes.ts";

const list = (text) => text.trim().split(/\s*[,\n]\s*/);

/** With four eyes on, what these do to a gate waits for a second person, or is that person's act. */
const TAKES_TWO = list(`
  POST /config, POST /overrides, POST /harms/{id}/clear, POST /alerts/{id}/resolve, POST /evaluations/dismiss
  POST /evaluators/{name}/versions/{number}/approve, POST /evaluators/{name}/pause, POST /evaluators/{name}/retire
  POST /policies/{name}/retire, POST /environments/{name}/retire, POST /change-requests/{id}/approve
  PUT /privacy, POST /experiments, POST /rollouts
  POST /invitations, POST /auth/join, POST /auth/sso/finish, PUT /members/{id}/role
  POST /labels, POST /labels/import, POST /labels/{id}/retract, POST /review-items/{id}/submit
  POST /change-requests/{id}/reject, POST /alerts/resolve-withdrawn
  POST /gate/reviews, PUT /mappings, POST /rereads
`);

/** One person can still turn a refusal into a pass with these. docs/approvals.md must say so. */
const ONE_PERSON_CAN = {
  "runs are taken at their sender's word": list(`
    POST /executions, POST /imports, POST /experiments/{id}/runs, POST /experiments/{id}/turns
  `),
  "so is feedback": list("POST /feedback, POST /feedback/tokens"),
  "the approved judge is asked for evidence that was missing": list(`
    POST /evaluations, POST /evaluations/retry, POST /backfills, POST /sweeps, POST /evaluators/{name}/resume
    POST /evaluators/{name}/calibration/judge
  `),
  "a code evaluator's scores are taken at its scorer's word": list(
    "POST /evaluators/{name}/claims, POST /evaluations/{id}/result",
  ),
  "a version goes back to where it was, without the gate": list("POST /rollbacks"),
};

/** These obey the gate, make only drafts or cases that await a plan, can only shut it, or touch nothing that it reads. */
const CANNOT = list(`
  POST /gate/checks, POST /promotions, POST /rollouts/{id}/advance, POST /rollouts/{id}/stop
  POST /erasures, POST /experiments/{id}/cancel, PUT /agents/{name}/versions/{version}/manifest, POST /mining/cases
  POST /datasets, PUT /datasets/{name}, POST /datasets/{name}/versions, POST /datasets/{name}/imports
  POST /datasets/{name}/verifications
  POST /imports/preview, POST /labels/import/preview, POST /datasets/{name}/imports/preview
  POST /change-requests/{id}/withdraw, POST /alerts/{id}/acknowledge
  POST /providers/{name}/retire, POST /policies/preview, POST /privacy/masking-preview, POST /evaluations/selection
  POST /mappings/preview
  POST /evaluators/preview, POST /evaluators/test, POST /evaluators/test-pair, POST /evaluations/{id}/disputes
  POST /evaluators/{name}/alignments, POST /evaluators/{name}/memory/edits, POST /evaluators/{name}/memory-studies
  POST /evaluators/{name}/versions/{number}/discard, POST /backfills/{id}/cancel
  POST /evaluators/{name}/workbench/pin, POST /evaluators/{name}/workbench/unpin, POST /evaluators/{name}/workbench/clear
  POST /evaluators/{name}/workbench/variants, POST /evaluators/{name}/workbench/judge
  POST /evaluators/{name}/workbench/variants/{id}/stop, POST /evaluators/{name}/workbench/variants/{id}/remove
  POST /review-queues, PUT /review-queues/{name}, POST /review-queues/{name}/retire, POST /review-queues/{name}/fill
  POST /review-queues/{name}/claim, POST /review-items/{id}/skip
  POST /audit/verify, POST /audit/checkpoints, POST /signing-keys/rotate
  POST /webhooks, PUT /webhooks/{id}, POST /webhooks/{id}/test, POST /webhooks/{id}/rotate-secret
  POST /webhooks/{id}/remove, POST /webhook-deliveries/{id}/redeliver
  POST /api-keys, POST /api-keys/{id}/revoke, PUT /members/{id}/holdout, POST /members/{id}/remove
  POST /invitations/{id}/revoke, POST /organizations, PUT /organization/name
  PUT /account/name, PUT /account/password, POST /account/sso
  POST /auth/switch, POST /auth/link, POST /auth/sign-in, POST /auth/sso/start, POST /auth/recover, POST /auth/sign-out
`);

// OTLP stands outside the table, and counts as POST /executions. every-route.test.ts shows that nothing else does.
test("every route that writes is classified, once, as able or unable to open a gate", () => {
  const writing = listRoutes(routes).flatMap(({ method, path }) => (method === "GET" ? [] : `${method} ${path}`));
  expect([...TAKES_TWO, ...Object.values(ONE_PERSON_CAN).flat(), ...CANNOT].sort()).toEqual(writing.sort());
});
