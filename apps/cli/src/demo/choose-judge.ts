import type { providerEntrySchema } from "@crivo/core/governance/governance-file";
import type { z } from "zod";
import { CliError } from "../terminal/cli-error.ts";

export type DemoJudge = {
  isReal: boolean;
  /** For people: what judges, and why. */
  description: string;
  model: string;
  provider: z.input<typeof providerEntrySchema>;
};

const HOSTED = [
  { variable: "OPENAI_API_KEY", type: "openai", model: "gpt-5.4-mini" },
  { variable: "ANTHROPIC_API_KEY", type: "anthropic", model: "claude-haiku-5-5" },
] as const;

/** The real model that the environment offers, if any. A server of one's own comes first: it was named for the demo. */
export function findRealJudge(env: NodeJS.ProcessEnv): DemoJudge | undefined {
  const { CRIVO_DEMO_JUDGE_URL: url, CRIVO_DEMO_JUDGE_MODEL: chosenModel } = env;
  if (url) {
    if (!/^https?:$/.test(URL.parse(url)?.protocol ?? "") || !chosenModel) {
      throw new CliError(
        "bad_usage",
        "Set CRIVO_DEMO_JUDGE_URL to an OpenAI-compatible address such as http://127.0.0.1:8080/v1, and CRIVO_DEMO_JUDGE_MODEL to its model.",
      );
    }
    return {
      isReal: true,
      description: `${chosenModel} at ${new URL(url).origin}, since CRIVO_DEMO_JUDGE_URL is set`,
      model: chosenModel,
      provider: { name: "local", type: "openai", base_url: url, api_key: "", concurrency: 2, timeout_seconds: 300 },
    };
  }

  const hosted = HOSTED.find(({ variable }) => env[variable]);
  if (!hosted) return undefined;
  const model = chosenModel || hosted.model;
  return {
    isReal: true,
    description: `${model}, since ${hosted.variable} is set; the calls are billed to that key`,
    model,
    provider: { name: hosted.type, type: hosted.type, api_key: env[hosted.variable] ?? "", max_attempts: 3 },
  };
}

export function describeStandIn(url: string): DemoJudge {
  return {
    isReal: false,
    description:
      "a stand-in, not a model (set OPENAI_API_KEY, ANTHROPIC_API_KEY or CRIVO_DEMO_JUDGE_URL for a real one)",
    model: "stand-in",
    provider: {
      name: "stand-in",
      type: "openai",
      base_url: `${url}/v1`,
      api_key: "",
      // Sample prices, so that the cost columns have something to show.
      prices: { "stand-in": { input: "1", output: "5" } },
    },
  };
}
