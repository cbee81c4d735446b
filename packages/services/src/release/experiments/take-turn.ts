import { randomUUID } from "node:crypto";
import { type Contents, contentsNamedIn, detach } from "@crivo/core/attachments/detach";
import { type Case, caseForTrial } from "@crivo/core/datasets/case";
import { scriptOf } from "@crivo/core/datasets/script";
import {
  type Execution,
  executionSchema,
  identifierSchema,
  readExecution,
  recordIdSchema,
} from "@crivo/core/executions/execution";
import { endingSchema, outlineMultiTurn } from "@crivo/core/executions/multi-turn";
import {
  addReply,
  type Conversation,
  cutOversized,
  nextStep,
  resumeConversation,
  startConversation,
  taskOfTurn,
  toRun,
} from "@crivo/core/experiments/converse";
import { maskExecution } from "@crivo/core/privacy/mask-execution";
import { digestOf } from "@crivo/core/values/digest";
import { isJsonObject, parseJson } from "@crivo/core/values/json";
import { z } from "zod";
import type { ExperimentRun } from "#generated/client";
import { supersedeExecutions } from "#pipeline/executions/supersede-executions";
import { transactInBulk } from "#platform/database/bulk";
import { lockSweeps, shareGovernance } from "#platform/database/locks";
import { invalidField, invalidFields } from "#platform/errors";
import type { Context } from "#platform/use-cases/context";
import { defineUseCase } from "#platform/use-cases/use-case";
import { withAttachments } from "#records/attachments/load-attachments";
import { wakeJudges } from "#records/evaluations/wake-judges";
import { readPayload } from "#records/executions/read-payloads";
import { loadMasker } from "#records/privacy/masking-rules";
import {
  executionIdOf,
  experimentIdField,
  loadExperiment,
  lockExperiment,
  refuseCancelled,
  type StoredExperiment,
} from "#records/releases/stored-experiment";
import { loadCasesToRun } from "./cases-to-run.ts";
import { holdsWholeRun } from "./check-runs.ts";
import { authorizeTasks, loadToRun, taskView } from "./list-pending-runs.ts";
import { findResumable } from "./resumable-runs.ts";
import { simulateUser } from "./simulate-user.ts";
import { storeRuns } from "./store-runs.ts";

/**
 * A conversation under way. The runner carries it, encrypted, so the server stores nothing unmasked and any web server
 * can take the next turn.
 */
type State = {
  /** Of the run that it goes on from. */
  digest: string | null;
  /** Masked: what is stored, and what the simulator reads. */
  kept: Conversation;
  /** As the agent said it, for its own history. */
  seen: Conversation;
  /** The files that `kept` names, in base64 by their digests. */
  files: Record<string, string>;
};

const { $schema: _, ...describedReply } = z.toJSONSchema(executionSchema.partial({ id: true, agent: true }), {
  io: "input",
});

const turnView = z.object({
  state: z.string().nullable().describe("To send back. Null once the run is stored."),
  task: taskView.nullable().describe("Call the agent with it, and send its reply with the state."),
  wait_ms: z.int().describe("With a state and no task: how long to wait before sending the state alone."),
  ending: endingSchema.nullable(),
  error: z.string().nullable().describe("Why the simulated user failed."),
});
type Turn = z.output<typeof turnView>;
const NOTHING: Turn = { state: null, task: null, wait_ms: 0, ending: null, error: null };

export const takeTurn = defineUseCase({
  summary: "Send the agent's reply in a case of several turns, and get its next task. A key needs the scope ingest too",
  permission: "experiments:run",
  input: z.strictObject({
    ...experimentIdField,
    version: identifierSchema,
    case_id: recordIdSchema,
    trial: z.int().min(1).max(2000).default(1),
    state: z
      .string()
      .optional()
      .describe("From the last answer. Left out, the run begins, or goes on where it stopped."),
    reply: z
      .unknown()
      .meta(describedReply as z.GlobalMeta)
      .optional(),
  }),
  output: turnView,
  async run(ctx, { id, state: sealed, reply, ...planned }) {
    const experiment = await loadToRun(ctx, id);
    const slot = await findSlot(ctx, experiment, planned);
    await authorizeTasks(ctx, experiment, [slot]);
    const frozen = (await loadCasesToRun(ctx.db, experiment, [slot])).get(slot.case_id) as Case;
    const given = caseForTrial(frozen, slot.trial, experiment.plan.trials);
    const script = scriptOf(given);
    if (!script) throw invalidField("case_id", "run.is_one_turn");

    const binding = `turn:${experiment.id}:${slot.position}`;
    const state = sealed === undefined ? await begin(ctx, experiment, slot) : unseal(ctx, sealed, binding);
    // The request is a repeat, or another runner was first. The stored run stands.
    if (!state || state.digest !== slot.digest) return endingOf(slot);

    const awaited = nextStep(script, state.kept);
    if (sealed !== undefined && awaited.kind === "call_agent") {
      await takeReply(ctx, state, { ...readReply(reply), input: awaited.message });
    } else if (reply != null) throw invalidField("reply", "run.no_task");

    let [step, wait_ms] = [nextStep(script, state.kept), 0];
    if (step.kind === "ask_user") {
      ({ conversation: state.kept, waitMs: wait_ms } = await simulateUser(ctx, experiment.plan, step.user, state.kept));
      step = nextStep(script, state.kept);
    }
    if (step.kind !== "end") {
      const task = step.kind === "call_agent" ? (taskOfTurn(given, state.seen, step.message) as Turn["task"]) : null;
      return { ...NOTHING, state: ctx.secrets.encrypt(JSON.stringify(state), binding), task, wait_ms };
    }
    const stored = await store(ctx, experiment, slot, toRun(given, script, state.kept, step.ending), state.files);
    await wakeJudges(ctx, ctx.orgId);
    return { ...endingOf(stored), error: state.kept.error ?? null };
  },
});

async function findSlot(
  { db }: Context,
  { id, plan: { baseline, candidate } }: StoredExperiment,
  { version, case_id, trial }: { version: string; case_id: string; trial: number },
): Promise<ExperimentRun> {
  if (version !== baseline && version !== candidate)
    throw invalidField("version", "issue.either_version", { baseline, candidate });
  const where = { experiment_id: id, case_id, is_candidate: version === candidate };
  const slot = await db.experimentRun.findFirst({ where: { ...where, trial } });
  if (slot) return slot;
  const most = await db.experimentRun.count({ where });
  throw most > 0
    ? invalidField("trial", "issue.trial_range", { most })
    : invalidField("case_id", "issue.unplanned_case", { case_id });
}

function endingOf({ outline }: ExperimentRun): Turn {
  return { ...NOTHING, ending: outlineMultiTurn(JSON.parse(outline ?? "{}"))?.ending ?? null };
}

/** Undefined if the run is over. */
async function begin(ctx: Context, experiment: StoredExperiment, slot: ExperimentRun): Promise<State | undefined> {
  const { execution_id, digest, position, case_id } = slot;
  if (execution_id === null) {
    const fresh = startConversation(randomUUID());
    return { digest, kept: fresh, seen: fresh, files: {} };
  }
  if (!(await findResumable(ctx.db, experiment, case_id)).includes(position)) return undefined;
  const stopped = await readPayload(ctx.db, ctx.orgId, execution_id);
  if (!stopped) return undefined;
  // An agent that hands its history to a model needs the files themselves.
  const kept = resumeConversation(stopped);
  const seen = await withAttachments(ctx.db, ctx.orgId, { id: execution_id, external_id: stopped.id }, kept);
  return { digest, kept, seen, files: {} };
}

function unseal({ secrets }: Context, sealed: string, binding: string): State {
  const json = secrets.decrypt(sealed, binding);
  if (json === undefined) throw invalidField("state", "run.bad_state");
  return parseJson(json) as State;
}

function readReply(reply: unknown): Execution {
  if (reply == null) throw invalidField("reply", "run.reply_needed");
  const read = readExecution(isJsonObject(reply) ? { ...reply, id: "-", agent: "-" } : reply);
  if (!read.ok)
    throw invalidFields(read.issues.map((one) => ({ ...one, field: one.field ? `reply.${one.field}` : "reply" })));
  if (holdsWholeRun(read.value)) throw invalidField("reply.output", "issue.whole_run");
  return read.value;
}

/** Each turn is masked before it is joined, since a rule on a field would miss its copy among the messages. */
async function takeReply({ db, orgId }: Context, state: State, turn: Execution): Promise<void> {
  const mask = await loadMasker(db, orgId);
  const found: Contents = new Map();
  const detached = detach(turn, found);
  const masked = mask ? maskExecution(mask, detached) : detached;
  state.seen = addReply(state.seen, turn.input, turn);
  // Only `seen` has its files within it, and so the conversation's whole size.
  state.kept = addReply(state.kept, masked.input, state.seen.isOversized ? cutOversized(masked) : masked);
  for (const [digest, bytes] of contentsNamedIn(JSON.stringify(state.kept), found))
    state.files[digest] = Buffer.from(bytes).toString("base64");
}

/** Gives the run's place as it is afterwards: if another runner filled it meanwhile, that run stands. */
async function store(
  ctx: Context,
  { id, plan }: StoredExperiment,
  slot: ExperimentRun,
  made: Partial<Execution>,
  files: State["files"],
): Promise<ExperimentRun> {
  const { position, case_id, trial } = slot;
  const version = slot.is_candidate ? plan.candidate : plan.baseline;
  const attachments: Contents = new Map(Object.entries(files).map(([key, text]) => [key, Buffer.from(text, "base64")]));
  const run = { ...made, agent: plan.agent, version, case_id, trial };
  const where = { experiment_id_position: { experiment_id: id, position } };
  return transactInBulk(ctx.db, async (tx) => {
    // Superseding takes it, and it comes before the others.
    if (slot.execution_id !== null) await lockSweeps(tx, ctx.orgId);
    await shareGovernance(tx, ctx.orgId);
    await lockExperiment(tx, id);
    const experiment = await loadExperiment(tx, ctx, id);
    refuseCancelled(experiment);
    const current = await tx.experimentRun.findUniqueOrThrow({ where });
    if (current.digest !== slot.digest) return current;
    let revision = 1;
    if (current.execution_id !== null) {
      if (!(await findResumable(tx, experiment, case_id)).includes(position)) return current;
      revision += (await tx.execution.findUniqueOrThrow({ where: { id: current.execution_id } })).revision;
      await supersedeExecutions(tx, ctx.orgId, [executionIdOf(experiment.id, position)]);
    }
    const placed = { index: 0, version, case_id, trial, position, revision, run, attachments, digest: digestOf(run) };
    await storeRuns(tx, experiment, [placed], ctx.now());
    return tx.experimentRun.findUniqueOrThrow({ where });
  });
}
