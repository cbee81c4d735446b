// Every column that can hold text, by whether an execution's content may reach it. erasure.test.ts holds both lists to
// the schema, and the first to where a planted marker turns up.
import { COPIES } from "#records/copies/erase-content";

function columnsOf(byTable: Record<string, string>): string[] {
  return Object.entries(byTable)
    .flatMap(([table, names]) => names.split(" ").map((name) => `${table}.${name}`))
    .sort();
}

/** Content, what a model made of it, or what a person typed about it. A column gets here by having a way to be erased. */
export const COLUMNS_WITH_CONTENT: string[] = COPIES.flatMap(({ columns }) =>
  Object.entries(columns).flatMap(([table, names]) => names.map((name) => `${table}.${name}`)),
).sort();

/** Ids, names, digests, figures, configuration, and reasons that concern a version or a setting. An erasure leaves them. */
export const COLUMNS_WITHOUT_CONTENT: string[] = columnsOf({
  account_links: "token_hash kind email role created_by",
  agent_versions: "name manifest",
  agents: "name owner risk",
  alerts: "kind measure message wording execution_id models action policies",
  alignments: "request requested_by step error wording",
  answering_models: "model",
  api_keys: "name key_hash hint scopes agents created_by",
  attachment_uses: "execution_id reach digest",
  attachments: "digest",
  audit_checkpoints: "hash key_id envelope created_by",
  audit_entries: "actor action subject_kind subject before digest",
  audit_links: "hash",
  backfills: "kind environments requested_by error",
  breaches: "measure action policies",
  change_requests: "kind name change summary wording before fingerprint requested_by backers status encrypted_api_key",
  dataset_cases: "case_id split severity slices generated_by verification digest case_digest",
  dataset_versions: "digest counts created_by",
  datasets: "name description owner",
  disputes: "created_by",
  environments: "name settings",
  episodes: "digest label_id execution_id sibling_keys measure value judge_value",
  evaluation_texts: "erasure_cause",
  evaluations: "environment entry_path status scores order_winners votes answering_model error_code label_scores",
  evaluator_approvals: "approved_by",
  evaluator_versions: "digest definition created_by",
  evaluators: "name owner risk unit",
  executions:
    "external_id environment outcome signals slices hard_failures digest group_keys sent_digest erasure_cause unit part conversation_key sample_digests outcomes",
  experiment_runs: "case_id digest outline",
  experiments: "plan digest review case_outlines created_by cancellation",
  gate_decisions: "agent version environment purpose verdict reasons facts override requested_by envelope",
  guidelines: "id measure source_label_ids",
  harms: "cause message wording recorded_by clearance",
  heartbeats: "name",
  holdout_copies: "case_id case_digest held_case_id",
  holdout_uses: "created_by",
  // An answer is encrypted under its caller's credential, and an erasure empties it all the same.
  idempotency_keys: "id fingerprint answer",
  identities: "issuer subject",
  ingest_batches: "environment unit",
  labels: "measure value source annotator kind selection created_by",
  leases: "name",
  memberships: "role",
  memories: "digest settings",
  memory_episodes: "episode_digest",
  memory_erasures: "cause label_ids guideline_ids",
  memory_studies: "requested_by unjudged_cause unjudged_code error wording measures",
  memory_study_steps: "key",
  mined_cases: "case_id execution_id created_by",
  open_conversations: "conversation_key",
  organizations: "name failure_modes masking mappings",
  password_attempts: "key_hash",
  policies: "name rule",
  policy_revisions: "rule created_by",
  promotions: "kind reason open_blocks moved_by",
  providers: "name settings encrypted_api_key",
  released_attachments: "digest",
  rereads: "filter agents cursor outcomes",
  review_items: "reasons status",
  review_queues: "name settings gate",
  review_turns: "task status",
  rollout_steps: "ended_by evidence",
  rollouts: "plan salt status stop started_by",
  sampling_revisions: "settings created_by",
  score_sums: "environment entry_path answering_model measure label",
  scorer_answers: "answered_by",
  scorer_visits: "revision claimed_by",
  sealed_records: "kind record",
  sender_counts: "service sender agents counted examples",
  sessions: "token_hash",
  signing_keys: "id public_key encrypted_private_key",
  sweep_batches: "unit",
  sweeps: "version to requested_by error",
  trace_parts: "trace_id digest reach",
  traces: "trace_id agents versions agent tally",
  traffic_counts: "environment entry_path",
  unsealed_records: "kind",
  users: "email name password_hash",
  webhook_deliveries: "event status attempts",
  webhooks: "name format events origin encrypted_url encrypted_secret encrypted_previous_secret",
});
