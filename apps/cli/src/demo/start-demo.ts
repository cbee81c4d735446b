import { randomBytes } from "node:crypto";
import { startStandIn } from "@crivo/judges/stand-in/start-stand-in";
import { createClient } from "../client/client.ts";
import { defaultDataDir } from "../machine/data-dir.ts";
import { requireFreePort } from "../machine/ports.ts";
import type { Address } from "../serve/environment.ts";
import { type Lifetime, type Running, startWithLifetime } from "../serve/lifetime.ts";
import { startServer } from "../serve/start-server.ts";
import { print, styled } from "../terminal/print.ts";
import { type DemoJudge, describeStandIn, findRealJudge } from "./choose-judge.ts";
import { createAdmin } from "./create-admin.ts";
import { resetDemoFolder } from "./reset-folder.ts";
import { answerAsStandIn } from "./stand-in-judge.ts";
import { STEPS } from "./steps.ts";
import type { Demo } from "./story.ts";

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
      // The usual port is left to the server that real agents send to.
      grpcPort: "off",
      host,
      port,
      dataDir,
      env,
      quiet: true,
      signal: lifetime.signal,
    });
    lifetime.onStop(stop);
    stopped.catch(lifetime.fail);

    const client = createClient(url, apiKey, lifetime.signal);
    const { person, email, password } = await createAdmin(url, client, lifetime.signal);
    await tellStory({ judge, client, person });
    print(
      "",
      styled("Sign in", "bold"),
      ["   Dashboard  ", styled(url, "bold")],
      `   Email      ${email}`,
      `   Password   ${password}`,
    );
    return { url, apiKey };
  });
}

async function startStandInJudge(lifetime: Lifetime): Promise<DemoJudge> {
  const standIn = await startStandIn(answerAsStandIn);
  lifetime.onStop(standIn.close);
  return describeStandIn(standIn.url);
}

async function tellStory(demo: Demo): Promise<void> {
  for (const [index, step] of STEPS.entries()) {
    print("", styled(`${index + 1}. ${step.title}`, "bold"));
    const { lines, goesOn } = await step.run(demo);
    print(...lines.map((line) => (line === "" ? line : ["   ", line].flat())));
    if (!goesOn) return print("", "The story took another turn than planned, and ends here. The dashboard shows why.");
  }
}
