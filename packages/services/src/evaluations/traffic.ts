import { sql } from "../database/sql.ts";

/** The evaluations that speak for an agent's traffic: the gate's evidence, a policy's window and a series. */
export const IS_TRAFFIC = sql`entry_path IN ('always', 'sampled') AND NOT superseded`;
