import { createApiKey } from "@crivo/services/governance/access/api-keys";
import { getExecution, listExecutions } from "@crivo/services/pipeline/executions/read-executions";
import { useTestInstall } from "@crivo/services/testing/test-install";
import { expect, test } from "vitest";
import { readCapture } from "../../../conformance/src/capture.ts";
import { judgeTakes } from "../../../conformance/src/replay.ts";
import { loadSenders } from "../../../conformance/src/sender.ts";
import { createApi } from "./create-api.ts";

const { newOrg } = await useTestInstall();

const keyOf = ({ action, conversation, text }) => (action === "ask" ? text : `${action} ${conversation}`);
const withoutNulls = (execution) => Object.fromEntries(Object.entries(execution).filter(([, value]) => value !== null));

test.each(await loadSenders())("$id arrives through the endpoint as its agent ran", async (sender) => {
  const org = await newOrg();
  const { key } = await createApiKey(org.admin, { name: "test", scopes: ["ingest"] });
  const api = createApi(() => org.services);
  // As exporters send it that don't decode OTEL_EXPORTER_OTLP_HEADERS.
  const headers = { authorization: `Bearer%20${key}`, "content-type": "application/json" };
  const all = readCapture(sender.id);
  const read = new Map();
  // A resumed run may add to the paused one's trace, so that is read first.
  for (const takes of Map.groupBy(all, ({ truth }) => truth.action === "resume").values()) {
    for (const request of takes.flatMap(({ requests }) => requests)) {
      const path = request.resourceLogs ? "/v1/logs" : "/v1/traces";
      expect((await api.request(path, { method: "POST", headers, body: JSON.stringify(request) })).status).toBe(200);
    }
    org.jobs.length = 0;
    org.advanceClock(15 * 60_000);
    await org.sweep();
    const { data } = await listExecutions(org.admin, {});
    for (const { truth, requests } of takes) {
      const scopes = requests.flatMap(({ resourceSpans = [] }) =>
        resourceSpans.flatMap(({ scopeSpans }) => scopeSpans),
      );
      const own = data.filter(({ id }) => scopes.some(({ spans }) => spans.some(({ traceId }) => traceId === id)));
      const executions = await Promise.all(own.map(({ id }) => getExecution(org.admin, { id })));
      const isPausedRun = ({ revision }) => sender.resumesInPausedTrace && revision > 1;
      read.set(keyOf(truth), executions.filter((one) => !isPausedRun(one)).map(withoutNulls));
    }
  }
  expect(judgeTakes(sender, all, ({ truth }) => read.get(keyOf(truth)))).toEqual(judgeTakes(sender, all));
});
