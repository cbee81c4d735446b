import { count, list, number, t } from "./template.ts";

/** Of feedback evaluators. Their errors are with the others, in `errors.ts`. */
export const FEEDBACK = {
  "issue.duration": "must be a whole number with s, m, h or d, such as 2d, and 90d at most",
  "issue.feedback.both_ids": "can't be given together with execution_id",
  "issue.feedback.no_id": "is needed, or else conversation_id",
  "issue.feedback.no_score": t`needs a score for one of ${list("known")}`,
  "issue.feedback.owed": "is needed, since this feedback is owed for every run",
  "issue.feedback.other_agent": t`"${"id"}" is no execution of "${"agent"}"`,
  "issue.feedback.retired": t`"${"name"}" is retired`,
  "issue.feedback.no_steps": "must be execution or conversation, since feedback can't name a step",
  "issue.feedback.every_run":
    "does not apply to feedback, which is taken for every run that only, only_environments and only_metadata leave",
  "issue.feedback.no_bounds": t`needs a random sample, and the feedback of "${"evaluator"}" is volunteered. Use a window, or give the evaluator expected_within`,
  "issue.feedback.no_backfill": t`the feedback of "${"name"}" is volunteered, so no run owes any`,
  "metric.volunteered": "takes volunteered feedback, which is no random sample. Give it expected_within",
  "gate.only_volunteered": (p: { agent: string; to: string; policies: string[] }) =>
    `Only volunteered feedback covers "${p.agent}" on its way to ${p.to} (${p.policies.map((name) => `"${name}"`).join(", ")}). That is no random sample, so it can stop a version and never pass one.`,
  "remedy.add_evidence":
    "Add a block policy on an evaluator that samples runs. If every run gets this feedback, give its evaluator expected_within.",
  "gate.pending.feedback": t`${count("count", "piece of feedback", "pieces of feedback")} to attach`,
  "gate.feedback_pending": t`"${"evaluator"}" is still owed feedback on ${count("count", "run")}, the last of it by ${"due_at"}.`,
  "remedy.await_feedback":
    "Send the feedback, or ask again later. --wait does not wait for it, but leaves out the younger runs once those that are due are evidence enough.",
  "waiver.not_due": t`The ${count("executions", "run")} received after ${"after"} did not count for "${"evaluator"}" on ${"measure"}, since such feedback was not yet due.`,
  "gate.no_feedback": t`"${"evaluator"}" has no feedback on ${"measure"}, though it is due, for ${number("count")} of ${count("runs", "run")}.`,
  "remedy.send_feedback":
    "Send it: late feedback still counts. Where none will come, label the run, or dismiss its evaluation with a reason. Runs without a version count here too.",
  "evaluation.no_feedback": "No feedback had come when it was due.",
  "evaluation.other_scale": "Its feedback came for a later version, whose measures differ.",
  "alert.taken_back": "All the feedback that opened it has been changed by its senders.",
  "forecast.volunteered":
    "Volunteered feedback is no random sample, so this policy can stop a version and never pass one. How often it fires depends on who answers.",
  "sampling.volunteered": "It takes whatever feedback is sent, and none is owed.",
  "sampling.owed": "Feedback is owed for every run.",
  "sampling.bad_feedback": "It was taken because of bad feedback.",
};
