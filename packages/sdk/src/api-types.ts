// Written from the OpenAPI document. To update: pnpm exec vitest run api-types --update

export type Message = {
  role?: string | null;
  // biome-ignore lint/suspicious/noExplicitAny: takes interfaces too
  [field: string]: any;
};

export type ToolCall = {
  id?: string | number | null;
  name: string;
  arguments?: unknown;
  result?: unknown;
  error?: unknown;
  // biome-ignore lint/suspicious/noExplicitAny: takes interfaces too
  [field: string]: any;
};

export type ExecutionTrajectoryGaps = {
  kind: string;
  reason: string;
};

export type Usage = {
  input_tokens?: number | null;
  output_tokens?: number | null;
  free?: unknown;
  // biome-ignore lint/suspicious/noExplicitAny: takes interfaces too
  [field: string]: any;
};

export type Execution = {
  id: string;
  agent: string;
  version?: string;
  environment?: string;
  outcome?: string;
  input?: unknown;
  output?: unknown;
  started_at?: string;
  conversation_id?: string;
  conversation_ended?: boolean;
  messages?: Message[];
  tool_calls?: ToolCall[];
  trajectory_gaps?: ExecutionTrajectoryGaps[];
  usage?: Usage;
  latency_ms?: number;
  cost_usd?: string | number;
  sources?: unknown[];
  artifacts?: unknown;
  environment_state?: unknown;
  errors?: unknown[];
  retry_count?: number;
  stop_reason?: string;
  slices?: string[];
  metadata?: Record<string, unknown>;
  shadow_of?: string;
  case_id?: string;
  trial?: number;
  passed?: boolean;
  hard_failures?: string[];
  // biome-ignore lint/suspicious/noExplicitAny: takes interfaces too
  [field: string]: any;
};

export type IngestResultErrors = {
  index: number;
  code: string;
  field: string;
  message: string;
  wording?: Record<string, unknown>;
};

export type IngestResult = {
  accepted: number;
  duplicates: number;
  errors: IngestResultErrors[];
};

export type GateQuestion = {
  agent: string;
  version: string;
  to: string;
  sweep_id?: string | null;
};

export type GateReason = {
  code: string;
  verdict: "pass" | "inconclusive" | "fail" | "error";
  message: string;
  remedy: string;
  wording?: Record<string, unknown>;
  alert_id?: string;
  experiment_id?: string;
  harm_id?: string;
  rollout_id?: string;
  policy?: string;
  evaluator?: string;
  evaluator_version?: number;
};

export type GateAnswerWaivers = {
  code: "tolerated" | "dismissed" | "not_due";
  evaluator: string;
  measure: string;
  executions: number;
  message: string;
  wording?: Record<string, unknown>;
};

export type GateAnswerRisksPlan = {
  action: "judge" | "send" | "review" | "label";
  runs: number;
  cost_usd?: string | null;
};

export type GateAnswerRisks = {
  policy: string;
  evaluator: string;
  basis: "truth" | "judged";
  unchecked: boolean;
  runs: number;
  breaches: number;
  unknown: number;
  low: number;
  high: number;
  at_most: number | null;
  confidence: number;
  verdict: "pass" | "inconclusive" | "fail";
  route: "scores" | "as_flagged" | "flags_reviewed" | "own_labels";
  message: string;
  grounds: string[];
  assumptions: string[];
  plan: GateAnswerRisksPlan[];
  wording?: Record<string, unknown>;
};

export type GateAnswer = {
  decision_id: string | null;
  allowed: boolean;
  verdict: "pass" | "inconclusive" | "fail" | "error";
  reasons: GateReason[];
  waivers?: GateAnswerWaivers[];
  risks?: GateAnswerRisks[];
  agent: string;
  version: string;
  to: string;
  moved?: boolean;
};

export type Sweep = {
  id: string;
  status: "running" | "done" | "failed";
  agent: string | null;
  version: string | null;
  to: string | null;
  topped_up: number;
  scheduled: boolean;
  started_at: string;
  sampled_at: string | null;
  queued: number;
  awaiting_scorers: number;
  unjudged: number;
  unjudged_cause: string | null;
  unjudged_summary: string | null;
  providers_at_budget: string[];
  error: string | null;
  wording?: Record<string, unknown>;
};

export type RollbackRequest = {
  agent: string;
  to: string;
  version?: string;
  reason?: string;
  undo?: boolean;
};

export type OpenBlock = {
  id: string;
  evaluator: string | null;
  measure: string | null;
  breaches: number;
  message?: string | null;
  wording?: Record<string, unknown>;
  version: string | null;
};

export type Rollback = {
  agent: string;
  version: string;
  to: string;
  moved: boolean;
  open_blocks: OpenBlock[];
  harm_id: string | null;
  passed_over: string[];
};

export type Feedback = {
  execution_id?: string | null;
  conversation_id?: string | null;
  agent?: string | null;
  evaluator: string;
  scores: Record<string, unknown>;
  rationale?: string | null;
};

export type FeedbackCounts = {
  accepted: number;
  duplicates: number;
  waiting: number;
};

export type FeedbackTokenRequest = {
  execution_id: string;
  evaluator: string;
  expires_in_seconds?: number;
};

export type FeedbackToken = {
  token: string;
  expires_at: string;
};

export type Label = {
  execution_id?: string;
  conversation_id?: string;
  agent?: string;
  step?: string;
  turns?: number;
  evaluator: string;
  measure?: string;
  value: number | boolean | string;
  rationale?: string;
  source?: "person" | "model";
  annotator?: string;
  selection?: "random" | "by_class" | "targeted";
  probability?: number | string;
};

export type LabelCounts = {
  accepted: number;
  duplicates: number;
  waiting?: number;
  request_id?: string;
};

export type ClaimedWorkData = {
  evaluation_id: string;
  execution: Record<string, unknown>;
};

export type ClaimedWork = {
  data: ClaimedWorkData[];
  unanswered: number;
  withheld: number;
  paused: boolean;
};

export type PublishedRollout = {
  agent: string;
  environment: string;
  rollout_id: string | null;
  stable_version: string | null;
  candidate_version: string | null;
  stage: "shadow" | "canary" | null;
  share: number;
  salt: string;
  eligible_slices: string[];
};

export type PendingRunTask = {
  id: string;
  user_goal: unknown;
  initial_state?: unknown;
  allowed_tools?: string[];
  variant?: string;
  conversation_id?: string;
  turn?: number;
  messages?: Record<string, unknown>[];
  environment_state?: unknown;
};

export type PendingRun = {
  version: string;
  case_id: string;
  trial: number;
  task: PendingRunTask;
  multi_turn?: boolean;
};

export type NextTurn = {
  state: string | null;
  wait_ms: number;
  ending: "script_done" | "user_done" | "turn_limit" | "agent_crashed" | "simulator_failed" | null;
  error: string | null;
  task: unknown;
};

export type ExperimentProgress = {
  planned: number;
  received: number;
  graded: number;
  grader_errors: number;
};

export type Criterion = {
  name: string;
  verdict: "pass" | "inconclusive" | "fail";
  message: string;
  wording?: Record<string, unknown>;
  more_cases?: number;
};

export type Estimate = {
  estimate: number;
  low: number;
  high: number;
};

export type Analysis = {
  conclusion: string;
  criteria?: Criterion[];
  warnings: string[];
  split: string;
  paired_cases: number;
  difference: Estimate | null;
  improved: number;
  regressed: number;
  baseline: Record<string, unknown>;
  candidate: Record<string, unknown>;
  splits: Record<string, unknown>;
};

export type ExperimentResult = {
  id: string;
  agent: string;
  baseline: string;
  candidate: string;
  status: "registered" | "running" | "grading" | "done" | "cancelled";
  progress: ExperimentProgress;
  verdict: "pass" | "inconclusive" | "fail" | null;
  analysis: Analysis;
};
