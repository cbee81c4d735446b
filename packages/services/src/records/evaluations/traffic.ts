import { CHOSEN_PATHS, TRAFFIC_PATHS } from "@crivo/core/evaluations/evaluation";
import { sql } from "#platform/database/sql";

/** The evaluations that represent an agent's traffic: the gate's evidence, a policy's window and a series. */
export const IS_TRAFFIC = sql`entry_path IN (${sql.join(TRAFFIC_PATHS.map(sql.lit))}) AND NOT superseded`;

/** For `evaluations e`: its path as the API has it. Owed feedback is stored as sampled, so that it counts as any sample does. */
export const SHOWN_PATH = sql<string>`CASE WHEN e.feedback_due_at IS NULL THEN e.entry_path ELSE 'feedback' END`;

/** Of an evaluator whose feedback is volunteered: the opinions that stand. Windows take them, and the gate never does. */
export const IS_VOLUNTEERED = sql`entry_path = 'feedback' AND NOT superseded`;

/** The evaluations of runs that sampling chose. The gate passes only when each such run is accounted for. */
export const IS_CHOSEN = sql`entry_path = ANY(${CHOSEN_PATHS}::text[]) AND NOT superseded`;

/** A condition on `evaluations e`: of a run outside any experiment, in its latest revision. Policies test these. */
export const IS_LIVE = sql`e.entry_path <> 'experiment' AND NOT e.superseded`;
