/** Each evaluator template's title, and what it needs of an execution. */
export const TEMPLATES = {
  "template.general": "General starter",
  "template.groundedness": "Groundedness",
  "template.goal_met": "Goal met",
  "template.expected_outcome": "Expected outcome",
  "template.omitted_limitations": "Omitted limitations",
  "template.source_conflicts": "Source conflicts",
  "template.right_abstention": "Right abstention",
  "template.trajectory_sense": "Trajectory sense",
  "template.preference": "Pairwise preference",
  "template.needs.exchange": "A request and an answer, or messages",
  "template.needs.sources": "Sources, or tool calls with results",
  "template.needs.actions": "A request and an answer; tool calls, if the agent acts",
  "template.needs.case": "A case with an expected outcome, as in an experiment",
  "template.needs.context": "A request and an answer; sources or tool calls help",
  "template.needs.calls": "Tool calls",
  "template.needs.pairs": "An experiment, or two versions' runs of the same cases",
};
