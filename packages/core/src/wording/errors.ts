// Errors, by kind. A key up to its first dot is the error's public code, which is stable.
import { countOf, type Words } from "./english.ts";

const RECORDS = {
  api_key: "API key",
  review_item: "review item",
  review_queue: "review queue",
  change_request: "change request",
};
type RecordKind =
  | keyof typeof RECORDS
  | "account"
  | "agent"
  | "alert"
  | "alignment"
  | "backfill"
  | "case"
  | "dataset"
  | "decision"
  | "delivery"
  | "environment"
  | "evaluation"
  | "evaluator"
  | "execution"
  | "experiment"
  | "guideline"
  | "harm"
  | "invitation"
  | "label"
  | "member"
  | "memory"
  | "organization"
  | "policy"
  | "provider"
  | "rollout"
  | "span"
  | "sweep"
  | "trace"
  | "webhook";
const SPANNING = {
  audit_log: "the audit log",
  members: "the list of members",
  configuration: "the whole configuration",
  agents: "every agent",
  webhooks: "webhooks",
  memory: "a memory, which holds every agent's cases",
};
/** What spans every agent. */
export type Spanning = keyof typeof SPANNING;
const DAMAGE = {
  cut_short: "it is cut short",
  too_long: "it goes on after its last table",
  header: "its first line can't be read",
};

type Faults = { count: number; stopped: boolean };
const faults = (p: Faults): string =>
  p.stopped ? `Stopped after ${p.count} faults` : `Found ${countOf(p.count, "fault")}`;
const refusedFile = (p: Faults): string => `${faults(p)}. Nothing was imported.`;
const refusedCases = (p: Faults): string => `${faults(p)}. Nothing was saved.`;
const refusedBatch = (p: { of: "execution" | "run"; count: number; index: number; first: Words }): string =>
  `Nothing was stored, because of ${countOf(p.count, p.of)}. At index ${p.index}, ${p.first}.`;
const tooFewLabels = (p: { count: number; least: number; advised: number; left_out: Words[] }): string =>
  [
    `Aligning needs at least ${p.least} gold labels, and has ${p.count}. About ${p.advised} are advised.`,
    ...p.left_out,
  ].join(" ");
const quoted = (names: string[]): string => names.map((name) => `"${name}"`).join(", ");

const MALFORMED = {
  malformed_path: "The path is not percent-encoded UTF-8. Write a % in a name as %25.",
  "malformed_body.issue": (p: { issue: Words }) => `The body ${p.issue}.`,
  "malformed_body.spans": (p: { cause: string }) => p.cause,
  damaged_backup: (p: { damage: keyof typeof DAMAGE }) =>
    `The backup is damaged: ${DAMAGE[p.damage]}. Use another copy.`,
  "damaged_backup.gzip": (p: { error: string }) =>
    `The backup is damaged: gzip reports "${p.error}". Use another copy.`,
  "malformed_body.form": "Send the file itself as the body (curl -T), not a form.",
  "malformed_body.upload": "The upload was cut short. Nothing was stored.",
  "malformed_body.compression": (p: { compression: string; cause: string }) =>
    `The body is not ${p.compression}: ${p.cause}.`,
  unsupported_encoding: "Send the body without a Content-Encoding.",
  "malformed_body.cut_short": "The body was cut short.",
  not_a_backup: "This is not a file that `crivo backup` wrote, or it was unpacked.",
};

const UNAUTHENTICATED = {
  unauthenticated: "Send an API key as `Authorization: Bearer KEY`, or sign in.",
  "unauthenticated.unknown_key": "This API key is not known.",
  "unauthenticated.revoked": "This API key has been revoked.",
  "unauthenticated.expired": (p: { at: string }) => `This API key expired at ${p.at}.`,
  sso_failed: (p: { name: string; cause: Words }) => `Signing in with ${p.name} failed: ${p.cause}`,
  wrong_credentials: "The email address or the password is wrong.",
  sso_expired: "This sign-in took too long, or began in another tab or at another address. Start again.",
  "unauthenticated.metrics": "Send CRIVO_METRICS_TOKEN as `Authorization: Bearer TOKEN`.",
  "unauthenticated.session_ended": "Your session has ended. Sign in again.",
};

const FORBIDDEN = {
  "forbidden.scope": (p: { scopes: string[] }) => `This needs a key with the scope ${p.scopes.join(" or ")}.`,
  "forbidden.role": (p: { role: string; holdout: boolean }) =>
    `This needs the role ${p.role}${p.holdout ? ", or holdout access from an admin" : ""}.`,
  "forbidden.agent": (p: { agents: readonly string[]; agent: string }) =>
    `This key is limited to ${p.agents.join(", ")} and can't reach "${p.agent}".`,
  "forbidden.all_agents": (p: { agents: readonly string[]; what: Spanning }) =>
    `This key is limited to ${p.agents.join(", ")} and can't reach ${SPANNING[p.what]}.`,
  "forbidden.file": refusedFile,
  "forbidden.cases": refusedCases,
  "forbidden.batch": refusedBatch,
  "second_person_needed.approval": (p: { why: Words }) => p.why,
  cross_site_request: "This request came from another site. Behind a proxy, set CRIVO_PUBLIC_URL.",
  "forbidden.bundle":
    "This bundle has runs of cases that have since gone to the holdout, so it takes holdout access, or a key with the scope holdout. The signed statement does not.",
  "second_person_needed.keys": "You can make keys once another member has confirmed who you are, under Approvals.",
  not_invited: (p: { email: string }) =>
    `${p.email} is not a member of any organization here. Ask an admin for an invitation.`,
  sso_other_address: "The identity that you chose has another address than this account.",
  email_not_verified:
    "Your provider has not verified your email address, so Crivo can't match you to an account or an invitation.",
  identity_conflict: (p: { email: string }) =>
    `The account of ${p.email} is linked to another identity at your provider. Ask whoever runs Crivo for a recovery link.`,
  "sso_other_address.invitation": (p: { invited: string | null; email: string }) =>
    `This invitation is for ${p.invited}, but you signed in as ${p.email}.`,
  session_required: "This needs a signed-in person, not an API key.",
  "forbidden.holdout_labels": "Some are on the holdout's runs, so this needs holdout access.",
  "second_person_needed.labels":
    "Some of these labels speak against a version, so another person must reject them too.",
  "forbidden.withdraw": "Only whoever asked can withdraw it. Reject it instead.",
  "sso_expired.session": "Your session has ended. Sign in again.",
};

const NOT_FOUND = {
  not_found: (p: { kind: RecordKind; name: string }) =>
    `There is no ${RECORDS[p.kind as never] ?? p.kind} "${p.name}".`,
  "not_found.evaluator_version": (p: { name: string; number?: number }) =>
    `There is no version ${p.number} of evaluator "${p.name}".`,
  "not_found.dataset_version": (p: { name: string; number: number | null }) =>
    `There is no version ${p.number ?? "yet"} of the dataset "${p.name}".`,
  "not_found.agent_version": (p: { agent: string; name: string }) =>
    `There is no version "${p.name}" of agent "${p.agent}".`,
  no_such_route: (p: { method: string; path: string; prefix: string }) =>
    `There is no route ${p.method} ${p.path}. See ${p.prefix}/openapi.json.`,
  link_not_valid: "This link has been used or withdrawn, has expired, or never existed. Ask for a new one.",
  metrics_off: "Metrics are off. Set CRIVO_METRICS_TOKEN to turn them on.",
  unknown_agent: (p: { agent: string | null | undefined }) => `There is no agent "${p.agent}".`,
};

const CONFLICT = {
  edit_conflict: (p: { fields: string[] }) =>
    `Nothing was saved, because ${p.fields.join(", ")} changed after this edit began.`,
  execution_conflict: refusedBatch,
  "execution_conflict.file": refusedFile,
  run_conflict: refusedBatch,
  case_conflict: refusedCases,
  too_few_labels: tooFewLabels,
  labels_match_no_measure: tooFewLabels,
  "content_erased.named": (p: { kind: "execution" | "case"; id: string }) =>
    `The content of ${p.kind} "${p.id}" was erased.`,
  "content_erased.item": "The content of this item's execution was erased.",
  "content_erased.memory": "The content of a case of its memory was erased.",
  "prior_harm.override": (p: { harms: Words }) =>
    `${p.harms} To move it all the same, name each harm in \`despite\` (--despite ID).`,
  "prior_harm.rollback": (p: { harms: Words; only_in: string | null }) =>
    `${p.harms} ${p.only_in ? `No other version has held ${p.only_in}. ` : ""}To put it back, have an editor clear the harm with \`crivo harms clear\`, or an admin override the gate.`,
  judge_unusable: (p: { cause: Words }) => p.cause,
  model_failed: (p: { step: "distillation" | "embedding"; cause: string }) =>
    `${p.step === "embedding" ? "Embedding" : "Distilling"} failed. ${p.cause}`,
  not_waiting: (p: { email: string; organization: string | null }) =>
    `No member with the address ${p.email} waits to be confirmed${p.organization ? ` in "${p.organization}"` : ""}.`,
  organization_changed: "You are now in another organization than this page shows, so nothing was done.",
  no_bundle: (p: { id: string }) =>
    `Decision ${p.id} moved no version, so it has no evidence bundle. It does have a signed statement.`,
  too_many_exports: (p: { most: number }) => `${p.most} exports are running already. Try again when one has ended.`,
  sso_not_set_up: "Single sign-on is not set up on this server.",
  already_member: (p: { email: string }) => `${p.email} is already a member.`,
  "already_member.joined": (p: { email: string | null }) => `${p.email} has already joined with this invitation.`,
  "already_member.you": "You are already a member. Sign in instead.",
  account_changed: "Your account changed a moment ago. Reload the page.",
  last_admin: (p: { name: string }) => `${p.name} is the only admin. Make someone else an admin first.`,
  several_organizations: (p: { email: string; choices: string }) =>
    `${p.email} waits in ${p.choices}. Choose one with --organization.`,
  too_few_environments: "A promotion needs at least two environments.",
  "request_stale.key": "The key in this request can't be opened any more. Reject it, and ask again.",
  "newer_release.backup": (p: { format: string | number | boolean }) =>
    `This backup has format ${p.format}, so a newer Crivo made it. Upgrade Crivo.`,
  target_not_empty: (p: { table: string }) =>
    `The database is not empty: it has the table ${p.table}. Restore into a new data folder or a new database, before Crivo first starts on it.`,
  empty_database: "Crivo has never run on this database.",
  wrong_secret_key: (p: { secrets: string }) =>
    `Nothing was changed: no key opens ${p.secrets}. Set CRIVO_SECRET_KEY_FALLBACK to the key that encrypted them or, if that is lost, replace them.`,
  not_sampling: (p: { name: string }) => `Evaluator "${p.name}" has no sampling settings. Give it some first.`,
  newer_release: (p: { what: "database" | "backup"; name: string }) =>
    `This ${p.what} has the migration ${p.name}, so a newer Crivo or another program made it. Upgrade Crivo, or use another ${p.what}.`,
  migration_edited: (p: { name: string; what: "database" | "backup" }) =>
    `The migration ${p.name} has been edited since it was applied to this ${p.what}. Put prisma/migrations/${p.name} back as it was released.`,
  migrations_pending: "This release has not migrated the database yet. Start Crivo on it first.",
  answer_unavailable: "This request has already taken effect, but its answer is not at hand. See what it did first.",
  signing_key_unreadable:
    "The signing key can't be opened with this CRIVO_SECRET_KEY. Set the one that it was stored under, or make a new signing key with `crivo audit rotate-key`.",
  too_many_webhooks: (p: { most: number }) => `An organization can have ${p.most} webhooks. Remove one first.`,
  webhook_removed: "This delivery's webhook has been removed.",
  alert_changed: (p: { breaches: number }) =>
    `The alert now holds ${countOf(p.breaches, "breach", "breaches")}. Look at the new ones, then resolve it again.`,
  already_resolved: (p: { name: string }) => `${p.name} has already resolved this alert.`,
  labelled_bad: (p: { id: string; label: string | number | boolean }) =>
    `A person labelled "${p.id}" ${p.label}, so it is not the judge's word that stands against it. Correct that label, or resolve the alert for another reason.`,
  dataset_exists: (p: { name: string }) => `There is a dataset "${p.name}" already.`,
  "case_conflict.changed": (p: { id: string; version: number }) =>
    `"${p.id}" has changed since version ${p.version}. Read it again, then verify it.`,
  not_gold: "Only the gold label in force can be retracted, and this is not it.",
  request_grew: (p: { labels: number }) =>
    `Labels have joined it, and it holds ${countOf(p.labels, "label")}. Look at them, and say how many you saw in "labels".`,
  no_memory: (p: { number: number; name: string }) => `Version ${p.number} of "${p.name}" has no memory.`,
  "no_memory.study": (p: { number: number }) =>
    `Version ${p.number} has no memory to study. Name a version that was aligned.`,
  not_a_judge: (p: { name: string; kind: string }) =>
    `"${p.name}" is a ${p.kind} evaluator. Only a judge of single runs has a memory.`,
  nothing_to_learn: (p: { number: number }) => `Version ${p.number} already remembers every gold label.`,
  alignment_running: (p: { name: string }) => `"${p.name}" is being aligned already. Wait for that to finish.`,
  "too_few_labels.study": (p: { least: number; number: number; groups: number }) =>
    `A study takes labels on ${p.least} separate cases, and version ${p.number} has them on ${p.groups}. Label more, and align again.`,
  embedding_changed: (p: { dimensions: number | undefined }) =>
    `The embedding model no longer gives vectors of ${p.dimensions} dimensions. Align from scratch.`,
  no_verdicts: (p: { cause: string | null }) => `The judge gave no verdict on the first cases. ${p.cause}`,
  experiment_run: "This is an experiment's run, so it has a case already.",
  review_not_done: "This item stays blind until its review is done.",
  "case_conflict.exists": (p: { name: string; id: string }) => `"${p.name}" has a case "${p.id}" already.`,
  already_reviewed: "You have already answered this item.",
  not_reserved: "You hold no reservation on this item, or it ran out and others took your place.",
  "not_reserved.ran_out": "Your reservation ran out, and another took your place.",
  not_judged: "This evaluation has no result to dispute yet.",
  superseded: "This execution has a later revision. Dispute that one's evaluation.",
  already_disputed: "You have already disputed this evaluation.",
  evaluator_paused: (p: { name: string }) => `Evaluator "${p.name}" is paused. Resume it first.`,
  version_replaced: (p: { number: number; name: string }) =>
    `Version ${p.number} of "${p.name}" was replaced. With four eyes on, it judges runs only once it is current again.`,
  evaluator_retired: (p: { name: string }) => `Evaluator "${p.name}" is retired.`,
  queue_retired: (p: { name: string }) => `The queue "${p.name}" is retired. Saving it opens it again.`,
  experiment_cancelled: (p: { id: string }) => `Experiment ${p.id} was cancelled. Register a new one.`,
  rollout_ended: (p: { status: string }) => `This rollout has already ${p.status}.`,
  manifest_fixed: (p: { version: string }) =>
    `"${p.version}" already has another manifest. Give the change a new version.`,
  request_stale: "Its subject has changed, or whoever asked has lost the role. Ask for the change again.",
  request_settled: (p: { status: string }) => `This request is already ${p.status}.`,
  "content_erased.experiment":
    "A case of this experiment was erased before all its runs came. Cancel it and register another, which leaves the case out.",
  experiment_started: (p: { id: string }) =>
    `Experiment ${p.id} has runs, so it can't be cancelled. Finish it. If it was a mistake, an admin can override the promotion gate with a reason.`,
  "execution_conflict.experiment": (p: { id: string }) =>
    `An ordinary execution has taken an id that begins "experiment-${p.id}-". Nothing was stored.`,
  nothing_to_undo: (p: { to: string; version: string | undefined }) =>
    `The last move in ${p.to} is not a rollback that removed "${p.version}".`,
  never_held: (p: { version: string; to: string }) =>
    `"${p.version}" never held ${p.to}, so there is nothing to roll back to. Promote a version instead.`,
  "never_held.none": (p: { agent: string; to: string }) =>
    `No earlier version of "${p.agent}" held ${p.to}, so there is nothing to roll back to. Promote a version instead.`,
  already_cleared: (p: { name: string }) => `${p.name} has already cleared this harm.`,
  "rollout_moved.step": (p: { step: number; asked: number }) => `This rollout is at step ${p.step}, not ${p.asked}.`,
  rollout_moved: "This rollout has just been advanced or stopped.",
  "rollout_ended.stopped": (p: { why: Words }) => `This rollout has stopped. ${p.why}`,
  rollout_held: (p: { reasons: Words }) => `This rollout can't advance yet. ${p.reasons}`,
  no_stable_version: (p: { to: string; needs_override: boolean }) =>
    `No version holds ${p.to}, so there is none to compare with. ${p.needs_override ? "Have an admin override the gate for" : "Promote"} the first.`,
  already_deployed: (p: { name: string; to: string }) => `"${p.name}" already holds ${p.to}.`,
  rollout_running: (p: { id: string; to: string }) => `Rollout ${p.id} is running in ${p.to}. Stop it first.`,
  "rollout_ended.completed": (p: { environment: string }) =>
    `This rollout has completed. Roll ${p.environment} back instead.`,
  provider_missing: (p: { name: string }) => `There is no provider "${p.name}".`,
};

const TOO_LARGE = {
  body_too_large: (p: { bytes: number }) =>
    `The body is larger than ${p.bytes < 2 ** 20 ? `${p.bytes / 2 ** 10} KiB` : `${p.bytes / 2 ** 20} MiB`}.`,
  "body_too_large.export": (p: { cause: string }) => p.cause,
  "body_too_large.file": (p: { gib: number }) =>
    `The file is larger than ${p.gib} GiB. Use crivo import, which has no limit.`,
  "body_too_large.unpacked": (p: { mib: number }) => `The body is larger than ${p.mib} MiB once decompressed.`,
  "body_too_large.spans": "The spans are too large to store. Send smaller batches.",
};

const INVALID = {
  invalid_input: (p: { issues: Words[]; more: number }) =>
    p.issues.join("; ") + (p.more > 0 ? `; and ${p.more} more` : ""),
  invalid_file: refusedFile,
  invalid_cases: refusedCases,
  invalid_executions: refusedBatch,
  invalid_runs: refusedBatch,
  unknown_environment: (p: { name: string; known: string[] }) =>
    `There is no environment "${p.name}". The environments are ${p.known.join(", ")}.`,
  "in_use.provider": (p: { evaluator: string; provider: string }) =>
    `Evaluator "${p.evaluator}" needs provider "${p.provider}", which would be retired.`,
  "in_use.evaluator": (p: { policy: string; evaluator: string }) =>
    `Policy "${p.policy}" needs evaluator "${p.evaluator}", which would be retired.`,
  "in_use.misfit": (p: { policy: string; misfit: Words }) =>
    `Policy "${p.policy}" would no longer fit its evaluator (${p.misfit}). Change or retire it too.`,
  "invalid_file.no_executions": "There are no executions in the file.",
  idempotency_key_reused: "This Idempotency-Key was used for another request. Send a new key with a new request.",
  dataset_too_large: (p: { cases: number; mib: number }) =>
    `A dataset holds at most ${countOf(p.cases, "case")} and ${p.mib} MiB. Nothing was saved.`,
  "invalid_cases.none": "There are no cases in the file.",
  "invalid_file.many_labels": (p: { most: number }) =>
    `The file holds more than ${countOf(p.most, "label")}. Split it.`,
  "invalid_file.no_labels": "There are no labels in the file.",
};

const RATE_LIMITED = {
  too_many_requests: (p: { by: "address" | "credentials"; limit: number; seconds: number }) =>
    `This ${p.by === "address" ? "address" : "key or session"} is past the limit of ${p.limit.toLocaleString("en-US")} requests a minute (CRIVO_REQUESTS_PER_MINUTE). Nothing was done. Try again in ${p.seconds} s.`,
  too_many_attempts: (p: { minutes: number }) =>
    `Too many wrong passwords. Try again in ${p.minutes === 1 ? "a minute" : `${p.minutes} minutes`}.`,
};

/** The server's own failures, and parts of the errors above. */
const OTHERS = {
  internal_error: (p: { request_id: string }) =>
    `The request failed on an internal error, which the server's log names under ${p.request_id}. Try again.`,
  "internal_error.upload": "The upload failed on an internal error, which the server's log names.",
  unavailable: "The database can't be reached.",
  "harm.with_id": (p: { harm: Words; id: string }) => `${p.harm} (Harm ${p.id}.)`,
  "sso.answered": (p: { error: string; description: string | null }) =>
    `it answered "${p.error}"${p.description ? ` (${p.description})` : ""}`,
  "labels.no_such_measure": (p: { count: number; names: string[]; number: number; measures: string[] }) =>
    `It left out ${countOf(p.count, "label")} under ${quoted(p.names)}, which matches no measure: version ${p.number} has ${quoted(p.measures)}.`,
  "labels.off_scale": (p: { count: number }) =>
    `It left out ${countOf(p.count, "label")} that this version's scale does not hold.`,
};

export const ERRORS_BY_KIND = {
  malformed: MALFORMED,
  unauthenticated: UNAUTHENTICATED,
  forbidden: FORBIDDEN,
  not_found: NOT_FOUND,
  conflict: CONFLICT,
  too_large: TOO_LARGE,
  invalid: INVALID,
  rate_limited: RATE_LIMITED,
};
export type ErrorKind = keyof typeof ERRORS_BY_KIND;
export type ErrorKey = { [Kind in ErrorKind]: keyof (typeof ERRORS_BY_KIND)[Kind] }[ErrorKind];

export const ERRORS = {
  ...MALFORMED,
  ...UNAUTHENTICATED,
  ...FORBIDDEN,
  ...NOT_FOUND,
  ...CONFLICT,
  ...TOO_LARGE,
  ...INVALID,
  ...RATE_LIMITED,
  ...OTHERS,
};
