import { exportOf } from "@crivo/traces/testing/spans";
import { getExecution, listExecutions } from "#pipeline/executions/read-executions";
import { assembleDueTraces } from "#pipeline/traces/assemble-traces";
import { ingestSpans } from "#pipeline/traces/ingest-spans";
import type { Context } from "#platform/use-cases/context";
import type { TestOrg } from "./test-install.ts";

export async function newTracedOrg(install: { newOrg(): Promise<TestOrg> }, file: object) {
  const org = await install.newOrg();
  await org.apply(file);
  return {
    ...org,
    /** Drops the job, so that a test decides when time passes. */
    async post(id: string, spans: object[], { resource, as = org.admin }: { resource?: object; as?: Context } = {}) {
      const answer = await ingestSpans(as, Buffer.from(JSON.stringify(exportOf(id, spans, resource))), "json");
      org.jobs.length = 0;
      return answer;
    },
    async after(ms: number) {
      org.advanceClock(ms);
      await assembleDueTraces(org.services, org.orgId);
    },
    get: (id: string, more = {}) => getExecution(org.admin, { id, ...more }),
    listed: async () => (await listExecutions(org.admin, {})).data,
  };
}
