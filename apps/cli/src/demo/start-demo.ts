import { randomBytes } from "node:crypto";
import { startStandIn } from "@crivo/judges/stand-in/start-stand-in";
import { createClient } from "../client/client.ts";
import { defaultDataDir } from "../serve/data-dir.ts";
import type { Address } from "../serve/environment.ts";
import { type Lifetime, type Running, startWithLifetime } from "../serve/lifetime.ts";
import { requireFreePort } from "../serve/ports.ts";
import { startServer } from "../serve/start-server.ts";
import { print, styled } from "../terminal/print.ts";
import { type DemoJudge, describeStandIn, findRealJudge } from "./choose-judge.ts";
import { resetDemoFolder } from "./reset-folder.ts";
import { answerAsStandIn } from "./stand-in-judge.ts";
import { type Demo, STEPS } from "./steps.ts";

/** Starts a server of the demo's own and tells the story on it. */
export function startDemo(
  { host, port }: Address,
  signal: AbortSignal,
): Promise<Running & { apiKey: string; url: string }> {
  return startWithLifetime(signal, async (lifetime) => {
    const judge = findRealJudge(process.env) ?? (await startStandInJudge(lifetime));
    const dataDir = process.env.CRIVO_DEMO_DIR || defaultDataDir("demo");
    await requireFreePort(port, host);
    await resetDemoFolder(dataDir, lifetime.signal);
    print([styled("Crivo demo", "bold"), `, with generated sample data in ${dataDir}`], `Judge: ${judge.description}.`);

    const apiKey = randomBytes(24).toString("hex");
    const env = {
      DATABASE_URL: undefined,
      REDIS_URL: undefined,
      CRIVO_DATA_DIR: undefined,
      CRIVO_SECRET_KEY: undefined,
      CRIVO_PUBLIC_URL: undefined,
      CRIVO_BOOTSTRAP_API_KEY: apiKey,
      CRIVO_BOOTSTRAP_ORGANIZATION: "Demo (sample data)",
      CRIVO_OUTBOUND_ALLOW: ["loopback", URL.parse(judge.provider.base_url ?? "")?.hostname].filter(Boolean).join(","),
    };
    const { url, stop, stopped } = await startServer({
      host,
      port,
      dataDir,
      env,
      quiet: true,
      signal: lifetime.signal,
    });
    lifetime.onStop(stop);
    stopped.catch(lifetime.fail);

    const [client, visitor] = [createClient(url, apiKey, lifetime.signal), createClient(url, null, lifetime.signal)];
    await tellStory({ url, judge, client, visitor });
    return { url, apiKey };
  });
}

async function startStandInJudge(lifetime: Lifetime): Promise<DemoJudge> {
  const standIn = await startStandIn(answerAsStandIn);
  lifetime.onStop(standIn.close);
  return describeStandIn(standIn.url);
}

async function tellStory(demo: Demo): Promise<void> {
  let number = 0;
  for (const step of STEPS) {
    if (step.appliesTo?.(demo) === false) continue;
    print("", styled(`${++number}. ${step.title}`, "bold"));
    const lines = await step.run(demo);
    print(...lines.map((line) => (line === "" ? line : ["   ", line].flat())));
  }
}
