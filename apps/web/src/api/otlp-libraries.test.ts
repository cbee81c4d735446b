import { execFile } from "node:child_process";
import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { readConversation } from "@crivo/core/executions/conversation";
import { listenUntilTestEnds } from "@crivo/core/testing/listen";
import { createApiKey } from "@crivo/services/governance/access/api-keys";
import { getExecution, listExecutions } from "@crivo/services/pipeline/executions/read-executions";
import { useTestInstall } from "@crivo/services/testing/test-install";
import { ANSWER, answerAsWeatherModel } from "@crivo/traces/testing/weather-model";
import { expect, test } from "vitest";
import { createApi } from "./create-api.ts";

const { newOrg } = await useTestInstall();
const script = (name) => fileURLToPath(new URL(`../../../../packages/traces/src/testing/${name}`, import.meta.url));

/** Runs an instrumented agent against one server, which is both its model and Crivo's API. */
async function executionsOf(command, args, env = {}) {
  const org = await newOrg();
  const { key } = await createApiKey(org.admin, { name: "test", scopes: ["ingest"] });
  const api = createApi(() => org.services);
  const server = createServer(async (incoming, outgoing) => {
    const { method, url, headers } = incoming;
    const body = await buffer(incoming);
    const response = url.endsWith("/chat/completions")
      ? answerAsWeatherModel(JSON.parse(body))
      : await api.request(url, { method, headers, body });
    outgoing.writeHead(response.status, Object.fromEntries(response.headers));
    outgoing.end(Buffer.from(await response.arrayBuffer()));
  });
  const url = await listenUntilTestEnds(server);

  await promisify(execFile)(command, args, {
    env: {
      MODEL_URL: `${url}/model`,
      OTEL_EXPORTER_OTLP_ENDPOINT: url,
      OTEL_EXPORTER_OTLP_HEADERS: `Authorization=Bearer%20${key}`,
      OTEL_RESOURCE_ATTRIBUTES: "service.name=weather,service.version=1.4.0,deployment.environment.name=staging",
      ...env,
    },
  });
  org.jobs.length = 0;
  await org.sweep();
  const { data } = await listExecutions(org.admin, {});
  return Promise.all(data.map(({ id }) => getExecution(org.admin, { id })));
}

function expectTheWeatherRun(execution) {
  expect(execution, execution.conversation_id ?? execution.agent).toMatchObject({
    version: "1.4.0",
    environment: "staging",
    outcome: "unknown",
    input: "Is it warmer in Lisbon or Oslo?",
    output: ANSWER,
    tool_calls: [
      { id: "call_Lisbon", name: "get_weather", arguments: { city: "Lisbon" }, result: { celsius: 21 } },
      { id: "call_Oslo", name: "get_weather", arguments: { city: "Oslo" }, result: { celsius: 4 } },
    ],
    usage: { input_tokens: 120 + 180, output_tokens: 30 + 12, cached_input_tokens: 100 },
    // At the stand-in's $2 and $10 a million.
    cost_usd: "0.00102",
    otlp: { gaps: [] },
  });
  const turns = readConversation(execution).map(({ role, text, tool_calls }) => [role, text, tool_calls.length]);
  expect(turns).toEqual([
    ["system", "Answer briefly.", 0],
    ["user", "Is it warmer in Lisbon or Oslo?", 0],
    ["assistant", "", 2],
    ["assistant", ANSWER, 0],
  ]);
}

test.each([
  ["6", "json"],
  ["7", "protobuf"],
])("Vercel's AI SDK %s arrives whole through the JavaScript exporter for %s", async (version, encoding) => {
  const executions = await executionsOf(process.execPath, [script("vercel-agent.ts"), version, encoding], {
    OTEL_EXPORTER_OTLP_COMPRESSION: "gzip",
  });
  expect(executions.map(({ agent }) => agent).sort()).toEqual(["generated", "streamed"]);
  for (const execution of executions) expectTheWeatherRun(execution);
});

test.each([
  ["openinference", "gzip"],
  ["openllmetry", "deflate"],
])("%s arrives whole through the Python exporter, with %s", async (library, compression) => {
  const python = process.env.CRIVO_TEST_PYTHON;
  if (!python) throw new Error("set CRIVO_TEST_PYTHON, as docs/contributing.md says");
  const executions = await executionsOf(python, [script("openai_agent.py"), library], {
    OTEL_EXPORTER_OTLP_COMPRESSION: compression,
  });
  expect(executions).toMatchObject([{ agent: "weather" }]);
  expectTheWeatherRun(executions[0]);
});
