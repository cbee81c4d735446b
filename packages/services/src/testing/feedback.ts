import type { Context } from "#platform/use-cases/context";
import { listFeedback } from "#quality/feedback/list-feedback";
import { sendFeedback } from "#quality/feedback/send-feedback";
import type { TestOrg } from "./test-install.ts";

export const thumbs = (more: object = {}) => ({
  name: "thumbs",
  kind: "feedback",
  task: "Did the user like the answer?",
  measures: [{ name: "liked", type: "boolean" }],
  ...more,
});

export const noThumbsDown = (more: object = {}) => ({
  name: "no-thumbs-down",
  evaluator: "thumbs",
  measure: "liked",
  when: "equals",
  threshold: false,
  action: "block",
  ...more,
});

/** One opinion on each of these runs, or on the subjects that they name. */
export function say(ctx: Context, about: (string | object)[], liked: boolean, more: object = {}) {
  const subjects = about.map((one) => (typeof one === "string" ? { execution_id: one } : one));
  return sendFeedback(ctx, {
    feedback: subjects.map((one) => ({ ...one, evaluator: "thumbs", scores: { liked }, ...more })),
  });
}

export const feedbackOf = async (org: TestOrg, filters: object = {}) => (await listFeedback(org.admin, filters)).data;
