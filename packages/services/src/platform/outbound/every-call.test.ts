import { once } from "node:events";
import { globSync, readFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { startSso } from "#governance/access/single-sign-on";
import { openServices } from "#operate/install/open-services";
import { getEvaluation } from "#pipeline/evaluations/get-evaluation";
import { createWebhook } from "#platform/webhooks/change-webhooks";
import { createSender } from "#platform/webhooks/create-sender";
import { getDelivery, sendTestEvent } from "#platform/webhooks/deliveries";
import { openModelCalls } from "#quality/memory/call-models";
import { evaluator, provider, runs } from "#testing/fixtures";
import { createTestOrg, testSettings, useTestInstall } from "#testing/test-install";

const { databaseUrl } = await useTestInstall();
const ROOT = join(import.meta.dirname, "../../../../..");
const OPENS_NO_CONNECTION = /^import (type .*|\{( (type \w+|isIP\w*|STATUS_CODES|createServer),?)+ \}.*);$/gm;
const REFUSAL = "CRIVO_OUTBOUND_ALLOW";

test("the servers' source has no way out but the guard", () => {
  const files = globSync(
    [
      "packages/{core,judges,services,traces}/src/**/*.ts",
      "apps/worker/src/**/*.ts",
      "apps/web/src/{api,server,app/api}/**/*.ts",
    ],
    { cwd: ROOT },
  )
    .filter((file) => !/\.test\.ts$|\/(testing|generated|stand-in)\//.test(file))
    .map((file) => [file, readFileSync(join(ROOT, file), "utf8").replaceAll(OPENS_NO_CONNECTION, "")]);
  const holding = (pattern, unless = /$^/) =>
    files
      .filter(([, text]) => pattern.test(text) && !unless.test(text))
      .map(([file]) => file.split("/src/")[1])
      .sort();

  expect(
    holding(/(from |import\()"(node:)?(https?|http2|net|tls|dgram|dns(\/promises)?|undici)"/),
    "network modules",
  ).toEqual(["platform/outbound/create-guarded-fetch.ts", "platform/outbound/guarded-dispatcher.ts"]);
  const takenFromServices = /\{[^{}]*\bfetch\b[^{}]*\}(: (Services|Context)| = (services|ctx))/;
  expect(holding(/(?<![.\w])fetch\(/, takenFromServices), "the global fetch").toEqual([]);
  expect(holding(/globalThis\.fetch|new (WebSocket|EventSource)\b/), "other global clients").toEqual([]);
  // Each is handed the guard's fetch, as the next test shows.
  expect(holding(/(from |import\()"(openai|@anthropic-ai\/sdk|openid-client)"/), "libraries that call out").toEqual([
    "governance/access/identity-provider.ts",
    "providers/anthropic-protocol.ts",
    // Only for the classes of their errors.
    "providers/classify-failure.ts",
    "providers/openai-protocol.ts",
  ]);
});

test("with no private host allowed, no judge, embedding, link, webhook or sign-on reaches one", async () => {
  let connections = 0;
  const server = createServer((socket) => {
    connections++;
    socket.destroy();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${server.address().port}`;
  const variables = { CRIVO_OUTBOUND_ALLOW: "", CRIVO_OIDC_ISSUER: url, CRIVO_OIDC_CLIENT_ID: "crivo" };
  const services = openServices(testSettings(databaseUrl, variables), "test");
  onTestFinished(() => Promise.all([server.close(), services.close()]));
  const org = await createTestOrg(services);

  await org.apply({
    providers: ["openai", "anthropic"].map((type) => provider(url, { name: type, type })),
    evaluators: [
      ...["openai", "anthropic"].map((name) => evaluator({ name, provider: name })),
      {
        name: "links",
        kind: "rule",
        task: "Do its links open?",
        rules: [{ name: "open", type: "links", open: true }],
        sampling: { rate: 1 },
      },
    ],
  });
  await org.judged(runs(1, "v1", `See ${url}/page`));
  const evaluations = await Promise.all((await org.evaluations()).map(({ id }) => getEvaluation(org.admin, { id })));
  expect(evaluations.map((one) => JSON.stringify(one))).toEqual(Array(3).fill(expect.stringContaining(REFUSAL)));

  const embed = openModelCalls(org.services, org.orgId).embedWith({ provider: "openai", model: "embedder" });
  await expect(embed(["a text"])).rejects.toThrow(REFUSAL);
  await expect(startSso(services, {})).rejects.toThrow(REFUSAL);

  const { id } = await sendTestEvent(org.admin, {
    id: (await createWebhook(org.admin, { name: "hook", url, events: ["alert.opened"] })).id,
  });
  await createSender(org.services).sendDue();
  expect((await getDelivery(org.admin, { id })).attempts[0].error).toContain(REFUSAL);
  expect(connections).toBe(0);
});
