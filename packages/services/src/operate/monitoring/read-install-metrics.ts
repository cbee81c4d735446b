import { Gauge, Registry } from "prom-client";
import { readBacklog } from "#operate/overview/read-backlog";
import { readWorkerHealth } from "#pipeline/sweeps/heartbeat";
import { sql } from "#platform/database/sql";
import type { Services } from "#platform/use-cases/context";
import { withinDeadline } from "#release/gate/within-deadline";

/** Under Prometheus's default of ten seconds, so that a stuck database doesn't cost the process's own figures. */
const PATIENCE_MS = 5000;

const GAUGES = {
  crivo_database_up: "Whether the database answered this scrape.",
  crivo_backlog_executions: "Executions that wait for a sweep.",
  crivo_backlog_evaluations: "Evaluations that wait for a judge.",
  crivo_awaiting_scorers: "Evaluations that wait for the scorer of a code evaluator.",
  crivo_backlog_age_seconds: "The longest wait in the backlog.",
  crivo_last_sweep_timestamp_seconds: "When a scheduled sweep last finished sampling.",
  crivo_worker_last_seen_timestamp_seconds: "When a worker last took a job.",
};
type Values = Partial<Record<keyof typeof GAUGES, number>>;

/** The state of the whole install, read now. A figure that is unknown is left out, so that it never reads as 0. */
export async function readInstallMetricsAcrossOrgs(services: Services): Promise<Registry> {
  const values = await withinDeadline(PATIENCE_MS, () => readValues(services)).catch((error: unknown): Values => {
    services.log.warn({ err: error }, "the metrics could not be read from the database");
    return { crivo_database_up: 0 };
  });
  const registry = new Registry();
  for (const [name, help] of Object.entries(GAUGES)) {
    const value = values[name as keyof Values];
    if (value !== undefined) new Gauge({ name, help, registers: [registry] }).set(value);
  }
  return registry;
}

async function readValues({ db, now }: Services): Promise<Values> {
  const backlog = await readBacklog(db, sql`true`, now());
  const { last_seen_at } = await readWorkerHealth(db);
  // Ids rise with time, so the newest is found without reading the others.
  const sweep = await db.sweep.findFirst({
    where: { tick: { not: null }, sampled_at: { not: null } },
    orderBy: { id: "desc" },
    select: { sampled_at: true },
  });
  return {
    crivo_database_up: 1,
    crivo_backlog_executions: backlog.executions,
    crivo_backlog_evaluations: backlog.evaluations,
    crivo_awaiting_scorers: backlog.awaiting_scorers,
    crivo_backlog_age_seconds: backlog.age_seconds ?? 0,
    ...(sweep?.sampled_at && { crivo_last_sweep_timestamp_seconds: sweep.sampled_at.getTime() / 1000 }),
    ...(last_seen_at && { crivo_worker_last_seen_timestamp_seconds: Date.parse(last_seen_at) / 1000 }),
  };
}
