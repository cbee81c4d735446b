// Errors, by kind. A key up to its first dot is the error's public code, which is stable.

import { countOf, type Words } from "./english.ts";
import { count, list, number, oneOf, t, when, words } from "./template.ts";

const RECORDS = {
  api_key: "API key",
  pinned_run: "pinned run",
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
  | "conversation"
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
  | "variant"
  | "provider"
  | "reread"
  | "rollout"
  | "span"
  | "attachment"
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

type IssueCount = { count: number; stopped: boolean };
const issuesFound = (p: IssueCount): string =>
  p.stopped ? `Stopped after ${p.count} faults` : `Found ${countOf(p.count, "fault")}`;
const refusedFile = (p: IssueCount): string => `${issuesFound(p)}. Nothing was imported.`;
const refusedCases = (p: IssueCount): string => `${issuesFound(p)}. Nothing was saved.`;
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
  "malformed_body.issue": t`The body ${words("issue")}.`,
  "malformed_body.spans": (p: { cause: string }) => p.cause,
  damaged_backup: t`The backup is damaged: ${oneOf("damage", DAMAGE)}. Use another copy.`,
  "damaged_backup.gzip": t`The backup is damaged: gzip reports "${"error"}". Use another copy.`,
  "malformed_body.form": "Send the file itself as the body (curl -T), not a form.",
  "malformed_body.upload": "The upload was cut short. Nothing was stored.",
  "malformed_body.compression": t`The body is not ${"compression"}: ${"cause"}.`,
  unsupported_encoding: "Send the body without a Content-Encoding.",
  "malformed_body.cut_short": "The body was cut short.",
  not_a_backup: "This is not a file that `crivo backup` wrote, or it was unpacked.",
};

const UNAUTHENTICATED = {
  unauthenticated: "Send an API key as `Authorization: Bearer KEY`, or sign in.",
  "unauthenticated.unknown_key": "This API key is not known.",
  "unauthenticated.revoked": "This API key has been revoked.",
  "unauthenticated.expired": t`This API key expired at ${"at"}.`,
  sso_failed: t`Signing in with ${"name"} failed: ${words("cause")}`,
  wrong_credentials: "The email address or the password is wrong.",
  sso_expired: "This sign-in took too long, or began in another tab or at another address. Start again.",
  "unauthenticated.feedback_token": "This feedback token has expired, or is not one that Crivo made.",
  "unauthenticated.metrics": "Send CRIVO_METRICS_TOKEN as `Authorization: Bearer TOKEN`.",
  "unauthenticated.session_ended": "Your session has ended. Sign in again.",
};

const FORBIDDEN = {
  "forbidden.scope": t`This needs a key with the scope ${list("scopes", " or ")}.`,
  "forbidden.role": t`This needs the role ${"role"}${when("holdout", ", or holdout access from an admin")}.`,
  "forbidden.agent": t`This key is limited to ${list("agents")} and can't reach "${"agent"}".`,
  "forbidden.all_agents": t`This key is limited to ${list("agents")} and can't reach ${oneOf("what", SPANNING)}.`,
  "forbidden.execution": t`This key is limited to ${list("agents")} and can't reach the execution "${"id"}".`,
  "forbidden.key_required": "This needs a key with the scope ingest, whose revocation ends the token.",
  "forbidden.feedback_token": t`This token is only for feedback to "${"evaluator"}" on the execution "${"execution_id"}".`,
  "forbidden.feedback_token_spent": t`A token can send ${number("most")} pieces of feedback at most.`,
  "forbidden.file": refusedFile,
  "forbidden.cases": refusedCases,
  "forbidden.batch": refusedBatch,
  "second_person_needed.approval": (p: { why: Words }) => p.why,
  cross_site_request: "This request came from another site. Behind a proxy, set CRIVO_PUBLIC_URL.",
  "forbidden.bundle":
    "This bundle has runs of cases that have since gone to the holdout, so it takes holdout access, or a key with the scope holdout. The signed statement does not.",
  "second_person_needed.keys": "You can make keys once another member has confirmed who you are, under Approvals.",
  not_invited: t`${"email"} is not a member of any organization here. Ask an admin for an invitation.`,
  sso_other_address: "The identity that you chose has another address than this account.",
  email_not_verified:
    "Your provider has not verified your email address, so Crivo can't match you to an account or an invitation.",
  identity_conflict: t`The account of ${"email"} is linked to another identity at your provider. Ask whoever runs Crivo for a recovery link.`,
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
  "not_found.agent_version": t`There is no version "${"name"}" of agent "${"agent"}".`,
  no_such_route: t`There is no route ${"method"} ${"path"}. See ${"prefix"}/openapi.json.`,
  link_not_valid: "This link has been used or withdrawn, has expired, or never existed. Ask for a new one.",
  metrics_off: "Metrics are off. Set CRIVO_METRICS_TOKEN to turn them on.",
  unknown_agent: (p: { agent: string | null | undefined }) => `There is no agent "${p.agent}".`,
};

const CONFLICT = {
  edit_conflict: t`Nothing was saved, because ${list("fields")} changed after this edit began.`,
  execution_conflict: refusedBatch,
  "execution_conflict.file": refusedFile,
  run_conflict: refusedBatch,
  case_conflict: refusedCases,
  too_few_labels: tooFewLabels,
  labels_match_no_measure: tooFewLabels,
  "content_erased.named": (p: { kind: "execution" | "case"; id: string }) =>
    `The content of ${p.kind} "${p.id}" was erased.`,
  "content_erased.item": "The content of this item's execution was erased.",
  "content_erased.turn": "The content of a turn of this conversation was erased.",
  "content_erased.memory": "The content of a case of its memory was erased.",
  "prior_harm.override": t`${words("harms")} To move it all the same, name each harm in \`despite\` (--despite ID).`,
  "prior_harm.rollback": (p: { harms: Words; only_in: string | null }) =>
    `${p.harms} ${p.only_in ? `No other version has held ${p.only_in}. ` : ""}To put it back, have an editor clear the harm with \`crivo harms clear\`, or an admin override the gate.`,
  // `cause` is English and may quote a provider, so another language can say `summary` in its place.
  judge_unusable: (p: { cause: string; summary: Words }) => p.cause,
  model_failed: (p: { step: "distillation" | "embedding"; cause: string; summary: Words }) =>
    `${p.step === "embedding" ? "Embedding" : "Distilling"} failed. ${p.cause}`,
  not_waiting: (p: { email: string; organization: string | null }) =>
    `No member with the address ${p.email} waits to be confirmed${p.organization ? ` in "${p.organization}"` : ""}.`,
  organization_changed: "You are now in another organization than this page shows, so nothing was done.",
  no_bundle: t`Decision ${"id"} moved no version, so it has no evidence bundle. It does have a signed statement.`,
  too_many_exports: t`${number("most")} exports are running already. Try again when one has ended.`,
  sso_not_set_up: "Single sign-on is not set up on this server.",
  already_member: t`${"email"} is already a member.`,
  "already_member.joined": (p: { email: string | null }) => `${p.email} has already joined with this invitation.`,
  "already_member.you": "You are already a member. Sign in instead.",
  account_changed: "Your account changed a moment ago. Reload the page.",
  last_admin: t`${"name"} is the only admin. Make someone else an admin first.`,
  several_organizations: t`${"email"} waits in ${"choices"}. Choose one with --organization.`,
  too_few_environments: "A promotion needs at least two environments.",
  "request_stale.key": "The key in this request can't be opened any more. Reject it, and ask again.",
  "newer_release.backup": (p: { format: string | number | boolean }) =>
    `This backup has format ${p.format}, so a newer Crivo made it. Upgrade Crivo.`,
  target_not_empty: t`The database is not empty: it has the table ${"table"}. Restore into a new data folder or a new database, before Crivo first starts on it.`,
  empty_database: "Crivo has never run on this database.",
  wrong_secret_key: t`Nothing was changed: no key opens ${"secrets"}. Set CRIVO_SECRET_KEY_FALLBACK to the key that encrypted them or, if that is lost, replace them.`,
  not_sampling: t`Evaluator "${"name"}" has no sampling settings. Give it some first.`,
  newer_release: (p: { what: "database" | "backup"; name: string }) =>
    `This ${p.what} has the migration ${p.name}, so a newer Crivo or another program made it. Upgrade Crivo, or use another ${p.what}.`,
  migration_edited: (p: { name: string; what: "database" | "backup" }) =>
    `The migration ${p.name} has been edited since it was applied to this ${p.what}. Put prisma/migrations/${p.name} back as it was released.`,
  migrations_pending: "This release has not migrated the database yet. Start Crivo on it first.",
  answer_unavailable: "This request has already taken effect, but its answer is not at hand. See what it did first.",
  signing_key_unreadable:
    "The signing key can't be opened with this CRIVO_SECRET_KEY. Set the one that it was stored under, or make a new signing key with `crivo audit rotate-key`.",
  too_many_webhooks: t`An organization can have ${number("most")} webhooks. Remove one first.`,
  webhook_removed: "This delivery's webhook has been removed.",
  alert_changed: t`The alert now holds ${count("breaches", "breach", "breaches")}. Look at the new ones, then resolve it again.`,
  already_resolved: t`${"name"} has already resolved this alert.`,
  labelled_bad: (p: { id: string; label: string | number | boolean }) =>
    `A person labelled "${p.id}" ${p.label}, so it is not the judge's word that stands against it. Correct that label, or resolve the alert for another reason.`,
  dataset_exists: t`There is a dataset "${"name"}" already.`,
  "case_conflict.changed": t`"${"id"}" has changed since version ${number("version")}. Read it again, then verify it.`,
  not_gold: "Only the gold label in force can be retracted, and this is not it.",
  request_grew: t`Labels have joined it, and it holds ${count("labels", "label")}. Look at them, and say how many you saw in "labels".`,
  no_memory: t`Version ${number("number")} of "${"name"}" has no memory.`,
  "no_memory.study": t`Version ${number("number")} has no memory to study. Name a version that was aligned.`,
  not_a_judge: t`"${"name"}" is a ${"kind"} evaluator. Only a judge of single runs has a memory.`,
  "not_a_judge.workbench": t`"${"name"}" is a ${"kind"} evaluator. Only a judge of single runs has a workbench.`,
  "workbench_full.runs": t`A workbench holds ${number("most")} runs, and this would make ${number("total")}. Pin fewer, or unpin some.`,
  "workbench_full.variants": t`A workbench holds ${number("most")} variants. Remove one first.`,
  too_few_runs: t`Variants are tried on ${number("least")} runs or more, and this workbench has ${number("count")}. Pin more.`,
  same_variant: t`The workbench already has this definition, as "${"name"}". Change something in it.`,
  nothing_to_learn: t`Version ${number("number")} already remembers every gold label.`,
  alignment_running: t`"${"name"}" is being aligned already. Wait for that to finish.`,
  "too_few_labels.study": t`A study takes labels on ${number("least")} separate cases, and version ${number("number")} has them on ${number("groups")}. Label more, and align again.`,
  embedding_changed: (p: { dimensions: number | undefined }) =>
    `The embedding model no longer gives vectors of ${p.dimensions} dimensions. Align from scratch.`,
  no_verdicts: (p: { cause: string | null }) => `The judge gave no verdict on the first cases. ${p.cause}`,
  experiment_run: "This is an experiment's run, so it has a case already.",
  review_not_done: "This item stays blind until its review is done.",
  "case_conflict.exists": t`"${"name"}" has a case "${"id"}" already.`,
  already_reviewed: "You have already answered this item.",
  not_reserved: "You hold no reservation on this item, or it ran out and others took your place.",
  "not_reserved.ran_out": "Your reservation ran out, and another took your place.",
  not_judged: "This evaluation has no result to dispute yet.",
  superseded: "This execution has a later revision. Dispute that one's evaluation.",
  already_disputed: "You have already disputed this evaluation.",
  not_code: t`"${"name"}" is a ${"kind"} evaluator. Only a code evaluator's work is claimed and answered.`,
  revision_mismatch: (p: { name: string; number: number; wanted: string; given: string; other: number | null }) =>
    `Version ${p.number} of "${p.name}" is scored by revision "${p.wanted}", not "${p.given}". Run that code, or ${p.other === null ? "apply and approve the new revision" : `claim the work of version ${p.other} with evaluator_version`}.`,
  "version_replaced.code": t`Version ${number("number")} of "${"name"}" was replaced by other code. It takes runs only once it is current again.`,
  not_claimed: "Nobody has claimed this evaluation since it was queued. Claim it first.",
  result_conflict: (p: { status: string; code: string | null }) =>
    `This evaluation has another result, which stands: it is ${p.status}${p.code ? ` (${p.code})` : ""}.`,
  evaluator_paused: t`Evaluator "${"name"}" is paused. Resume it first.`,
  version_replaced: t`Version ${number("number")} of "${"name"}" was replaced. With four eyes on, it judges runs only once it is current again.`,
  version_discarded: t`Version ${number("number")} of "${"name"}" was discarded. Save its definition again to bring it back.`,
  not_a_draft: t`Version ${number("number")} of "${"name"}" has been approved, and only a draft can be discarded.`,
  only_version: t`Version ${number("number")} is all that "${"name"}" has. Retire the evaluator instead.`,
  backfill_done: "This backfill has nothing left to cancel.",
  "still_deciding.for_gate":
    "A gate needs this backfill's whole sample. Cancel it once it has chosen its runs, which costs nothing.",
  "still_deciding.four_eyes":
    "With four eyes on, only whoever asked for this backfill can cancel it before it has chosen its runs, since a gate may wait for them.",
  evaluator_retired: t`Evaluator "${"name"}" is retired.`,
  queue_retired: t`The queue "${"name"}" is retired. Saving it opens it again.`,
  "no_review_needed.decided": t`The bounds of "${"policy"}" have decided, so no run needs a review.`,
  "no_review_needed.plan": t`The plan of "${"policy"}" asks for no review. ${words("plan")}`,
  "no_review_needed.judge_first": t`Some of this version's traffic is not in the sample of "${"policy"}" yet, and labels drawn now would leave it out. Judge the stored runs first.`,
  experiment_cancelled: t`Experiment ${"id"} was cancelled. Register a new one.`,
  rollout_ended: t`This rollout has already ${"status"}.`,
  manifest_fixed: t`"${"version"}" already has another manifest. Give the change a new version.`,
  request_stale: "Its subject has changed, or whoever asked has lost the role. Ask for the change again.",
  request_settled: t`This request is already ${"status"}.`,
  "content_erased.experiment":
    "A case of this experiment was erased before all its runs came. Cancel it and register another, which leaves the case out.",
  experiment_started: t`Experiment ${"id"} has runs, so it can't be cancelled. Finish it. If it was a mistake, an admin can override the promotion gate with a reason.`,
  "execution_conflict.experiment": t`An ordinary execution has taken an id that begins "experiment-${"id"}-". Nothing was stored.`,
  nothing_to_undo: (p: { to: string; version: string | undefined }) =>
    `The last move in ${p.to} is not a rollback that removed "${p.version}".`,
  never_held: t`"${"version"}" never held ${"to"}, so there is nothing to roll back to. Promote a version instead.`,
  "never_held.none": t`No earlier version of "${"agent"}" held ${"to"}, so there is nothing to roll back to. Promote a version instead.`,
  already_cleared: t`${"name"} has already cleared this harm.`,
  "rollout_moved.step": t`This rollout is at step ${number("step")}, not ${number("asked")}.`,
  rollout_moved: "This rollout has just been advanced or stopped.",
  "rollout_ended.stopped": t`This rollout has stopped. ${words("why")}`,
  rollout_held: t`This rollout can't advance yet. ${words("reasons")}`,
  no_stable_version: t`No version holds ${"to"}, so there is none to compare with. ${when("needs_override", "Have an admin override the gate for", "Promote")} the first.`,
  already_deployed: t`"${"name"}" already holds ${"to"}.`,
  rollout_running: t`Rollout ${"id"} is running in ${"to"}. Stop it first.`,
  "rollout_ended.completed": t`This rollout has completed. Roll ${"environment"} back instead.`,
  provider_missing: t`There is no provider "${"name"}".`,
};

const TOO_LARGE = {
  body_too_large: (p: { bytes: number }) =>
    `The body is larger than ${p.bytes < 2 ** 20 ? `${p.bytes / 2 ** 10} KiB` : `${p.bytes / 2 ** 20} MiB`}.`,
  "body_too_large.export": (p: { cause: string }) => p.cause,
  "body_too_large.file": t`The file is larger than ${number("gib")} GiB. Use crivo import, which has no limit.`,
  "body_too_large.unpacked": t`The body is larger than ${number("mib")} MiB once decompressed.`,
  "body_too_large.spans": "The request is too large to store. Send smaller batches.",
  attachments_too_large: (p: { mib: number }) =>
    `Its attachments come to more than ${p.mib} MiB. Download them one by one.`,
};

const INVALID = {
  invalid_input: (p: { issues: Words[]; more: number }) =>
    p.issues.join("; ") + (p.more > 0 ? `; and ${p.more} more` : ""),
  invalid_file: refusedFile,
  invalid_cases: refusedCases,
  invalid_executions: refusedBatch,
  invalid_runs: refusedBatch,
  unknown_environment: t`There is no environment "${"name"}". The environments are ${list("known")}.`,
  "in_use.provider": t`Evaluator "${"evaluator"}" needs provider "${"provider"}", which would be retired.`,
  "in_use.evaluator": t`Policy "${"policy"}" needs evaluator "${"evaluator"}", which would be retired.`,
  "in_use.misfit": t`Policy "${"policy"}" would no longer fit its evaluator (${words("misfit")}). Change or retire it too.`,
  "invalid_file.no_executions": "There are no executions in the file.",
  idempotency_key_reused: "This Idempotency-Key was used for another request. Send a new key with a new request.",
  dataset_too_large: t`A dataset holds at most ${count("cases", "case")} and ${number("mib")} MiB. Nothing was saved.`,
  "invalid_cases.none": "There are no cases in the file.",
  "invalid_file.many_labels": t`The file holds more than ${count("most", "label")}. Split it.`,
  "invalid_file.no_labels": "There are no labels in the file.",
};

const RATE_LIMITED = {
  too_many_requests: (p: { by: "address" | "credentials"; limit: number; seconds: number }) =>
    `This ${p.by === "address" ? "address" : "key or session"} is past the limit of ${p.limit.toLocaleString("en-US")} requests a minute (CRIVO_REQUESTS_PER_MINUTE). Nothing was done. Try again in ${p.seconds} s.`,
  "too_many_requests.uploads": (p: { most: number }) =>
    `Your organization has ${p.most} uploads waiting that must be read whole, as workbooks are. Nothing was done. Try again when one has ended.`,
  too_many_attempts: (p: { minutes: number }) =>
    `Too many wrong passwords. Try again in ${p.minutes === 1 ? "a minute" : `${p.minutes} minutes`}.`,
};

/** The server's own failures, and parts of the errors above. */
const OTHERS = {
  internal_error: t`The request failed on an internal error, which the server's log names under ${"request_id"}. Try again.`,
  "internal_error.upload": "The upload failed on an internal error, which the server's log names.",
  unavailable: "The database can't be reached.",
  "harm.with_id": t`${words("harm")} (Harm ${"id"}.)`,
  "sso.answered": (p: { error: string; description: string | null }) =>
    `it answered "${p.error}"${p.description ? ` (${p.description})` : ""}`,
  "labels.no_such_measure": (p: { count: number; names: string[]; number: number; measures: string[] }) =>
    `It left out ${countOf(p.count, "label")} under ${quoted(p.names)}, which matches no measure: version ${p.number} has ${quoted(p.measures)}.`,
  "labels.off_scale": t`It left out ${count("count", "label")} that this version's scale does not hold.`,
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
