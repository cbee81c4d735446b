import { createApiKey } from "@crivo/services/governance/access/api-keys";
import { getExecution, listExecutions } from "@crivo/services/pipeline/executions/read-executions";
import { useTestInstall } from "@crivo/services/testing/test-install";
import { expect, test } from "vitest";
import { readCapture } from "../../../conformance/src/capture.ts";
import { judgeTakes } from "../../../conformance/src/replay.ts";
import { loadSenders } from "../../../conformance/src/sender.ts";
import { createApi } from "./create-api.ts";

const { newOrg } = await useTestInstall();

test.each(await loadSenders())("$id arrives through the endpoint as its agent ran", async (sender) => {
  const org = await newOrg();
  const { key } = await createApiKey(org.admin, { name: "test", scopes: ["ingest"] });
  const api = createApi(() => org.services);
  // As exporters send it that don't decode OTEL_EXPORTER_OTLP_HEADERS.
  const headers = { authorization: `Bearer%20${key}`, "content-type": "application/json" };
  // A resumed run may add to the paused one's trace, so each is judged as it first stood.
  const all = readCapture(sender.id);
  const read = new Map();
  const seen = new Set();
  for (const takes of Map.groupBy(all, ({ truth }) => truth.action === "resume").values()) {
    for (const request of takes.flatMap(({ requests }) => requests)) {
      const path = request.resourceLogs ? "/v1/logs" : "/v1/traces";
      expect((await api.request(path, { method: "POST", headers, body: JSON.stringify(request) })).status).toBe(200);
    }
    org.jobs.length = 0;
    org.advanceClock(15 * 60_000);
    await org.sweep();
    const ids = (await listExecutions(org.admin, {})).data
      .map(({ id }) => id)
      .filter((id) => !seen.has(id) && seen.add(id));
    const executions = await Promise.all(ids.map((id) => getExecution(org.admin, { id })));
    for (const take of takes)
      read.set(
        take,
        executions.filter(({ id }) => JSON.stringify(take.requests).includes(id)),
      );
  }
  const unknowns = (execution) => Object.fromEntries(Object.entries(execution).filter(([, value]) => value !== null));
  expect(judgeTakes(sender, all, (take) => read.get(take).map(unknowns))).toEqual(judgeTakes(sender, all));
});
