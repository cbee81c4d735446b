import { entryPathSchema, evaluationStatusSchema } from "@crivo/core/evaluations/evaluation";
import { measuresOf } from "@crivo/core/evaluators/kinds";
import { type Measure, type Scores, scoresSchema } from "@crivo/core/evaluators/measure";
import { isVolunteered } from "@crivo/core/feedback/feedback";
import { standingScores } from "@crivo/core/feedback/opinion";
import { canonicalJson } from "@crivo/core/values/json";
import { phrase, word } from "@crivo/core/wording/phrase";
import { z } from "zod";
import type { Evaluator, EvaluatorVersion } from "#generated/client";
import { statusOf } from "#pipeline/judging/judge-once";
import type { Transaction } from "#platform/database/connect";
import { execute, queryRows, rowsOf, sql } from "#platform/database/sql";
import { FINISHED_COLUMNS, type FinishedEvaluation, finishedRow } from "#records/evaluations/finished-evaluation";
import { QUEUED_AGAIN, queueEvaluations, searchTextOf } from "#records/evaluations/queue-evaluations";
import { PICKED_COLUMNS, pickedRow } from "#records/evaluations/queue-picked";
import { IS_BY_REPLACED_VERSION } from "#records/evaluators/approved-versions";
import { definitionOf } from "#records/evaluators/stored-evaluator";
import { type Link, revisionsRatedWith } from "#records/feedback/feedback-subjects";

const standingRow = z.object({
  id: z.string(),
  evaluator_version_id: z.string(),
  entry_path: entryPathSchema,
  sampling_revision_id: z.string().nullable(),
  rate: z.number().nullable(),
  sample_value: z.number().nullable(),
  status: evaluationStatusSchema,
  scores: scoresSchema.nullable(),
  rationale: z.string().nullable(),
});

/** A run or a conversation, with all that one evaluator has been told of it, and the evaluations that stand. */
const subjectRow = pickedRow.extend({
  agent: z.string(),
  evaluator_id: z.string(),
  erased_at: z.date().nullable(),
  said: z.array(z.object({ version_id: z.string(), scores: scoresSchema, rationale: z.string().nullable() })),
  standing: z.array(standingRow),
});
type Subject = z.output<typeof subjectRow>;

type Version = EvaluatorVersion & { evaluator: Evaluator; measures: Measure[]; isOwed: boolean };
type Change = {
  subject: Subject;
  version: Version;
  before: z.output<typeof standingRow> | undefined;
  scores: Scores;
  rationale: string | null;
};

export type Recorded = FinishedEvaluation & Pick<Subject, "execution_id">;

/** Brings these subjects' evaluations into line with their feedback. Gives those that got a result. */
export async function recordOpinions(tx: Transaction, links: Link[], now: Date): Promise<Recorded[]> {
  const subjects = await loadSubjects(tx, links);
  const versions = await loadVersions(tx, subjects);
  const changes = subjects.flatMap((subject) => findChanges(subject, versions));
  if (changes.length === 0) return [];

  const isAnswered = ({ before }: Change): boolean => before?.scores != null;
  await setAside(tx, changes);
  const late = changes.flatMap(({ before }) => (before?.status === "error" ? before.id : []));
  await execute(tx)`UPDATE evaluations SET ${QUEUED_AGAIN} WHERE id = ANY(${late}::uuid[])`;
  await queueNew(
    tx,
    changes.filter((change) => !change.before || isAnswered(change)),
    now,
  );
  await releaseReplaced(tx, changes, now);
  return storeResults(tx, changes, now);
}

/** Feedback is taken on the current version's scale. A version on another would wait for it, and hold the gate, until it is due. */
async function releaseReplaced(tx: Transaction, changes: Change[], now: Date): Promise<void> {
  const answered = new Set(changes.map(({ before }) => before?.id));
  const ids = changes.flatMap(({ subject, version }) =>
    version.id === version.evaluator.current_version_id
      ? subject.standing.flatMap(({ id, status }) => (status === "queued" && !answered.has(id) ? id : []))
      : [],
  );
  if (ids.length === 0) return;
  await execute(tx)`
    UPDATE evaluations e SET status = 'error', has_unknowns = true, finished_at = ${now}::timestamptz,
      error_code = 'other_scale', error_message = ${word(phrase("evaluation.other_scale"))}
    WHERE e.id = ANY(${ids}::uuid[]) AND ${IS_BY_REPLACED_VERSION}`;
}

function loadSubjects(tx: Transaction, links: Link[]): Promise<Subject[]> {
  return queryRows(tx, subjectRow)`
    WITH wanted AS MATERIALIZED (
      SELECT DISTINCT link.execution_id, (SELECT evaluator_id FROM feedback WHERE id = link.feedback_id)
      FROM ${rowsOf(links, sql`link`, sql`feedback_id bigint, execution_id bigint`)}
    ), locked AS MATERIALIZED (
      SELECT * FROM evaluations
      WHERE execution_id = ANY(ARRAY(SELECT execution_id FROM wanted)) AND evaluator_id = ANY(ARRAY(SELECT evaluator_id FROM wanted))
        AND NOT superseded ORDER BY id FOR UPDATE
    ), standing AS MATERIALIZED (
      SELECT execution_id, evaluator_id, jsonb_agg(to_jsonb(e) || jsonb_build_object(
        'rationale', (SELECT rationale::jsonb FROM evaluation_texts WHERE evaluation_id = e.id))) AS evaluations
      FROM locked e GROUP BY 1, 2
    )
    SELECT ${PICKED_COLUMNS}, (SELECT name FROM agents WHERE id = x.agent_id) AS agent, wanted.evaluator_id, x.erased_at,
           coalesce(standing.evaluations, '[]') AS standing, ARRAY(
      SELECT json_build_object('version_id', f.evaluator_version_id, 'scores', f.scores, 'rationale', f.rationale)
      FROM feedback_links link, LATERAL (SELECT * FROM feedback WHERE id = link.feedback_id OFFSET 0) f
      WHERE link.execution_id = x.id AND f.evaluator_id = wanted.evaluator_id ORDER BY f.id
    ) AS said
    FROM wanted LEFT JOIN standing USING (execution_id, evaluator_id),
      LATERAL (SELECT * FROM executions WHERE id = wanted.execution_id LIMIT 1) x
    ORDER BY x.id`;
}

async function loadVersions(tx: Transaction, subjects: Subject[]): Promise<Version[]> {
  const versions = await tx.evaluatorVersion.findMany({
    where: { evaluator_id: { in: [...new Set(subjects.map(({ evaluator_id }) => evaluator_id))] } },
    include: { evaluator: true },
  });
  return versions.map((version) => {
    const definition = definitionOf(version);
    return { ...version, measures: measuresOf(definition), isOwed: !isVolunteered(definition) };
  });
}

/** A replaced version's evaluation can still account for a run or breach a policy, so it follows the opinion too. */
function findChanges(subject: Subject, versions: Version[]): Change[] {
  const statements = subject.said.map(({ scores, version_id }) => ({
    scores,
    measures: versions.find(({ id }) => id === version_id)?.measures ?? [],
  }));
  const rationale = subject.erased_at ? null : (subject.said.at(-1)?.rationale ?? null);
  return versions.flatMap((version) => {
    const before = subject.standing.find(({ evaluator_version_id }) => evaluator_version_id === version.id);
    const isCurrent =
      version.evaluator_id === subject.evaluator_id && version.id === version.evaluator.current_version_id;
    const scores = before || isCurrent ? standingScores(statements, version) : undefined;
    const isSame = before && canonicalJson([before.scores, before.rationale]) === canonicalJson([scores, rationale]);
    return scores && !isSame ? [{ subject, version, before, scores, rationale }] : [];
  });
}

/** Marks the opinions that these replace, also on the subject's earlier revisions, whose breaches are as much taken back. */
async function setAside(tx: Transaction, changes: Change[]): Promise<void> {
  const rows = changes.map(({ subject, version, scores }) => ({
    subject_id: subject.execution_id,
    version_id: version.id,
    scores,
  }));
  await execute(tx)`
    UPDATE evaluations e SET superseded = true, past_opinion = (
      SELECT max(past_opinion) + 1 FROM evaluations WHERE execution_id = e.execution_id AND evaluator_version_id = e.evaluator_version_id
    ) WHERE id = ANY(ARRAY(
      SELECT earlier.id FROM ${rowsOf(rows, sql`r`, sql`subject_id bigint, version_id uuid, scores jsonb`)}, LATERAL (
        SELECT * FROM evaluations WHERE execution_id = ANY(${revisionsRatedWith(sql`r.subject_id`)}) AND past_opinion = 0 OFFSET 0
      ) earlier
      WHERE earlier.evaluator_version_id = r.version_id AND earlier.scores IS NOT NULL AND (NOT earlier.superseded OR earlier.scores <> r.scores)
    ))`;
}

/** A changed opinion keeps its run's place in the sample. Owed feedback that is ahead of the sweep gets one from that. */
async function queueNew(tx: Transaction, changes: Change[], now: Date): Promise<void> {
  const revisionOf = ({ before, version }: Change): string | null =>
    before?.sampling_revision_id ?? version.evaluator.sampling_revision_id;
  const groups = Map.groupBy(changes, (one) => [one.subject.agent_id, one.version.id, revisionOf(one)].join(" "));
  for (const group of groups.values()) {
    const first = group[0] as Change;
    const agent = await tx.agent.findUniqueOrThrow({ where: { id: first.subject.agent_id } });
    const { version } = first;
    const runs = group.map(({ subject: { said: _said, standing: _standing, ...run }, before }) => ({
      ...run,
      entry_path: before?.entry_path ?? "feedback",
      rate: before?.rate ?? null,
      sample_value: before?.sample_value ?? null,
    }));
    await queueEvaluations(
      tx,
      { agent, evaluator: version.evaluator, version, samplingRevisionId: revisionOf(first), isAnswered: true },
      runs,
      now,
    );
  }
}

async function storeResults(tx: Transaction, changes: Change[], now: Date): Promise<Recorded[]> {
  const rows = changes.map(({ subject, version, scores, rationale }, place) => ({
    place,
    execution_id: subject.execution_id,
    version_id: version.id,
    scores,
    status: statusOf(scores),
    // Nobody owes volunteered feedback, so a score that it lacks is not missing.
    has_unknowns: version.isOwed && Object.values(scores).includes(null),
    rationale: rationale === null ? null : JSON.stringify(rationale),
    search_text: searchTextOf({ ...subject, evaluator: version.evaluator.name }, rationale),
  }));
  const columns = sql`place int, execution_id bigint, version_id uuid, scores jsonb, status text, has_unknowns boolean, rationale text, search_text text`;
  const stored = await queryRows(tx, finishedRow.extend({ place: z.int() }))`
    WITH given AS MATERIALIZED (
      SELECT r.*, (
        SELECT id FROM evaluations WHERE execution_id = r.execution_id AND evaluator_version_id = r.version_id AND past_opinion = 0
      ) FROM ${rowsOf(rows, sql`r`, columns)}
    ), texts AS (
      UPDATE evaluation_texts SET rationale = given.rationale, search_text = given.search_text
      FROM given WHERE evaluation_id = given.id AND evaluation_id = ANY(ARRAY(SELECT id FROM given))
    )
    UPDATE evaluations e SET status = given.status, scores = given.scores, has_unknowns = given.has_unknowns, finished_at = ${now}::timestamptz
    FROM given WHERE e.id = given.id AND e.id = ANY(ARRAY(SELECT id FROM given))
    RETURNING ${FINISHED_COLUMNS}, given.place`;
  return stored.map(({ place, ...evaluation }) => {
    const { subject, version, scores } = changes[place] as Change;
    return { ...evaluation, execution_id: subject.execution_id, scores, measures: version.measures };
  });
}
