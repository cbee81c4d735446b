import { DEFAULT_IDLE_SECONDS } from "@crivo/core/evaluators/unit";
import { dropHistory } from "@crivo/core/executions/drop-history";
import type { Execution } from "@crivo/core/executions/execution";
import { orderTurns } from "@crivo/core/executions/join-turns";
import { showExecution, shownExecutionSchema } from "@crivo/core/executions/show-execution";
import { messagesOfTurn } from "@crivo/core/executions/turn-messages";
import { erasureSchema } from "@crivo/core/privacy/settings";
import { idSchema, nameSchema } from "@crivo/core/values/text";
import { z } from "zod";
import { idleSecondsFor, loadReaders } from "#pipeline/conversations/assemble-conversations";
import { conversationPartOf } from "#pipeline/conversations/close-conversations";
import { orderByRow, sumUpTurns, TURN_COLUMNS, turnRow } from "#pipeline/conversations/sum-up-turns";
import { queryRows, sql } from "#platform/database/sql";
import { invalidFields, notFound } from "#platform/errors";
import type { Context } from "#platform/use-cases/context";
import { cutPage, pageFields, pageOf } from "#platform/use-cases/page";
import { defineUseCase } from "#platform/use-cases/use-case";
import { type EvaluationRowView, evaluationRowView, loadEvaluationRows } from "#records/evaluations/evaluation-rows";
import { readPayloads } from "#records/executions/read-payloads";
import { executionsOf } from "#records/executions/visible-executions";
import { toErasure } from "#records/privacy/erased";
import { loadConversationMasker } from "#records/privacy/masking-rules";
import { MAX_TURNS } from "#records/subjects/conversations";
import { bytesOf } from "#records/subjects/read-in-parts";
import { isTooLarge, turnsOf } from "#records/subjects/read-turns";
import { findRuns, type Run } from "./find-runs.ts";

const MAX_TURN_CHARS = 256 * 1024;
/** Of a conversation that is too large to be read whole, a turn with a larger payload is not opened. */
const MAX_LONE_TURN_BYTES = 2 ** 20;
const MAX_EVALUATIONS = 1000;
const MAX_REVISIONS = 100;

const stateSchema = z.enum(["open", "ended", "idle"]);

const turnView = z.object({
  number: z.int(),
  execution_id: z.string(),
  version: z.string().nullable(),
  outcome: z.string(),
  started_at: z.iso.datetime().nullable(),
  received_at: z.iso.datetime(),
  erased: erasureSchema.nullable(),
  messages: shownExecutionSchema.shape.messages
    .unwrap()
    .nullable()
    .describe("What it added, with its calls. Null if it is erased, or too large to give here: get its execution."),
  evaluations: z.array(evaluationRowView).describe("Of the turn and of its steps."),
});

const revisionView = z.object({
  revision: z.int(),
  execution_id: z.string().describe("Its last turn."),
  superseded: z.boolean(),
  turns: z.int(),
  evaluations: z.array(evaluationRowView),
});

const storedTurn = turnRow.extend({ version: z.string().nullable(), bytes: z.number() });
type StoredTurn = z.output<typeof storedTurn>;

export const getConversation = defineUseCase({
  summary: "Get a conversation: its state, its judgments, and a page of its turns in order",
  permission: "read",
  input: z.strictObject({
    id: idSchema,
    agent: nameSchema.optional().describe("Needed if several agents have a conversation with this id."),
    execution_id: idSchema.optional().describe("Any of its turns. Only this finds the conversation of a shadow."),
    ...pageFields,
  }),
  output: z.object({
    id: z.string(),
    agent: z.string(),
    is_shadow: z.boolean(),
    versions: z.array(z.string()),
    state: stateSchema,
    idle_at: z.iso.datetime().nullable().describe("While it is open: when it goes idle, unless a turn comes."),
    last_execution_id: z.string(),
    too_large: z.boolean().describe(`No evaluator can read it. Only its newest ${MAX_TURNS} turns are listed.`),
    scored_turns: z.int().describe("How many turns a revision made now would hold: what a label gives as `turns`."),
    revisions: z.array(revisionView).describe(`The newest ${MAX_REVISIONS}, newest first.`),
    turns: pageOf(turnView),
    has_more_evaluations: z.boolean().describe(`Whether the page's turns have more than the ${MAX_EVALUATIONS} given.`),
  }),
  async run(ctx, { id, agent, execution_id, ...page }) {
    const { db, orgId } = ctx;
    const name = { conversation_id: id, agent, execution_id };
    const found = (await findRuns(db, await executionsOf(ctx), [name]))(name);
    if (!found.ok && !execution_id && found.issues[0]?.field === "agent") throw invalidFields(found.issues);
    if (!found.ok) throw notFound("conversation", id);
    const run = found.value;
    const stored = await queryRows(db, storedTurn)`
      SELECT ${TURN_COLUMNS}, (SELECT name FROM agent_versions WHERE id = x.agent_version_id) AS version,
             ${bytesOf(sql`ARRAY[x.id]`)} AS bytes
      FROM ${turnsOf(orgId, run)} ORDER BY x.id`;
    const summary = sumUpTurns(stored);
    if (!summary) throw notFound("conversation", id);

    const too_large = isTooLarge(stored);
    const byRow = orderByRow(stored.slice(-MAX_TURNS));
    const readable = too_large ? cutPage(page, byRow).data.filter(({ bytes }) => bytes <= MAX_LONE_TURN_BYTES) : stored;
    const payloads = await readPayloads(db, orgId, idsOf(readable));
    const contents = readable.flatMap((turn) => payloads.get(BigInt(turn.id)) ?? []);
    const told = too_large ? contents : orderTurns(contents);
    const { data: shown, ...paging } = cutPage(page, [...inOrderOf(told, byRow).entries()]);
    const added = findAdded(told);
    const evaluations = await loadOfTurns(ctx, idsOf(shown.map(([, turn]) => turn)));
    const byTurn = Map.groupBy(evaluations.slice(0, MAX_EVALUATIONS), (one) => one.execution_id);

    const seconds = idleSecondsFor(await loadReaders(db, orgId), run.agent) ?? DEFAULT_IDLE_SECONDS;
    const idleAt = new Date(+summary.received_at + seconds * 1000);
    const state: z.output<typeof stateSchema> = summary.conversation_ended
      ? "ended"
      : idleAt <= ctx.now()
        ? "idle"
        : "open";
    return {
      id: (await loadConversationMasker(db, orgId))(summary.conversation_id) ?? id,
      agent: run.agent,
      is_shadow: run.is_shadow,
      versions: [...new Set(byRow.flatMap(({ version }) => version ?? []))],
      state,
      idle_at: state === "open" ? idleAt.toISOString() : null,
      last_execution_id: summary.external_id,
      too_large,
      scored_turns: summary.source_ids.length,
      revisions: await loadRevisions(ctx, run),
      turns: {
        ...paging,
        data: shown.map(([at, turn]) => ({
          number: at + 1,
          execution_id: turn.external_id,
          version: turn.version,
          outcome: turn.outcome,
          started_at: turn.started_at?.toISOString() ?? null,
          received_at: turn.received_at.toISOString(),
          erased: toErasure(turn),
          messages: added(turn.external_id),
          evaluations: byTurn.get(turn.external_id) ?? [],
        })),
      },
      has_more_evaluations: evaluations.length > MAX_EVALUATIONS,
    };
  },
});

const idsOf = (turns: StoredTurn[]): bigint[] => turns.map(({ id }) => BigInt(id));

/** The order in which an evaluator gets them. A turn without content keeps the place that its row gives it. */
function inOrderOf(told: Execution[], turns: StoredTurn[]): StoredTurn[] {
  const byId = new Map(turns.map((turn) => [turn.external_id, turn]));
  const ordered = told.flatMap(({ id }) => byId.get(id) ?? []);
  const isTold = new Set(ordered);
  return turns.map((turn) => (isTold.has(turn) && ordered.shift()) || turn);
}

function findAdded(told: Execution[]): (id: string) => z.output<typeof turnView>["messages"] {
  const fresh = dropHistory(told.map((turn) => messagesOfTurn(turn, turn === told.at(-1))));
  const byId = new Map(told.map(({ id }, at) => [id, fresh[at]]));
  return (id) => {
    const added = byId.get(id);
    const messages = added && [...added.recovered, ...added.own].map(({ given }) => given);
    if (!messages || JSON.stringify(messages).length > MAX_TURN_CHARS) return null;
    return showExecution({ id, agent: "", messages }).messages ?? null;
  };
}

function loadOfTurns(ctx: Context, ids: bigint[]): Promise<EvaluationRowView[]> {
  const where = sql<boolean>`e.execution_id = ANY(ARRAY(
    SELECT x.id FROM executions run
    JOIN executions x ON (x.org_id, x.external_id, x.revision) = (run.org_id, run.external_id, run.revision)
    WHERE run.id = ANY(${ids}::bigint[]) AND x.unit <> 'conversation'))`;
  return loadEvaluationRows(ctx, { where, orderBy: sql`e.execution_id, e.id`, skip: 0, take: MAX_EVALUATIONS + 1 });
}

async function loadRevisions(ctx: Context, run: Run): Promise<z.output<typeof revisionView>[]> {
  const rows = await queryRows(ctx.db, revisionView.omit({ evaluations: true }).extend({ id: z.bigint() }))`
    SELECT id, revision, external_id AS execution_id, superseded, cardinality(source_ids) AS turns FROM executions
    WHERE org_id = ${ctx.orgId}::uuid AND conversation_key = ${run.conversation_key} AND part = ${conversationPartOf(run.agent_id, run)}
    ORDER BY id DESC LIMIT ${MAX_REVISIONS}`;
  const where = sql<boolean>`e.execution_id = ANY(${rows.map(({ id }) => id)}::bigint[])`;
  const orderBy = sql`e.execution_id DESC, e.id DESC`;
  const evaluations = await loadEvaluationRows(ctx, { where, orderBy, skip: 0, take: MAX_EVALUATIONS });
  const byRevision = Map.groupBy(evaluations, ({ execution_revision }) => execution_revision);
  return rows.map(({ id: _, ...row }) => ({ ...row, evaluations: byRevision.get(row.revision) ?? [] }));
}
