import OpenAI from "openai";
import type { Benchmark, Figure } from "../figure.ts";
import { inTurns, requireCount, secondsOf, sideBySide, sized, times } from "../measure.ts";
import { judgeWithPromptfoo } from "../peers/promptfoo.ts";
import { avoidScheduledSweep, Install } from "../stack/install.ts";
import { profiled } from "../stack/processes.ts";
import { type StandIn, startStandIn } from "../stack/stand-in.ts";
import { batchesOf, postBatches, toBody, wholeExecution } from "../workloads/executions.ts";
import { govern } from "../workloads/governance.ts";
import { countScores } from "../workloads/judged.ts";

const CONCURRENCY = 64;

/** From the request for a sweep until the last score is committed. */
async function judgeInCrivo(install: Install, count: number): Promise<number> {
  await avoidScheduledSweep(20);
  const before = await countScores(install);
  await postBatches(install, batchesOf(count, wholeExecution).map(toBody));
  const seconds = await profiled("judging", install.running.server, () => install.sweep("done"));
  requireCount("scores", (await countScores(install)) - before, count);
  return count / seconds;
}

/** Sends the request that Crivo last sent, and parses each verdict. It stores nothing. */
async function judgeInLoop(judge: StandIn, count: number): Promise<number> {
  const request: OpenAI.ChatCompletionCreateParamsNonStreaming = JSON.parse((await judge.report()).lastRequest);
  const client = new OpenAI({ baseURL: `${judge.url}/v1`, apiKey: "none", maxRetries: 0 });
  const seconds = await secondsOf(() =>
    sideBySide(CONCURRENCY, times(count, String), async () => {
      const { choices } = await client.chat.completions.create(request);
      JSON.parse(choices[0]?.message.content ?? "");
    }),
  );
  return count / seconds;
}

async function measure(
  delayMs: number,
  count: number,
  peerCount: number | null,
): Promise<{ crivo: number; loop: number; promptfoo: number | null }> {
  await using install = await Install.open();
  await using judge = await startStandIn(delayMs);
  await govern(install, judge, { rate: 1, concurrency: CONCURRENCY });
  const countIn = (round: number): number => (round === 0 ? sized(count, 0.25) : count);
  const rates = await inTurns(
    { warmUps: 1, rounds: 3 },
    { crivo: (round) => judgeInCrivo(install, countIn(round)), loop: (round) => judgeInLoop(judge, countIn(round)) },
  );
  const executions = batchesOf(peerCount ?? 0, wholeExecution).flat();
  return {
    ...rates,
    promptfoo: peerCount ? await judgeWithPromptfoo(judge, executions, CONCURRENCY, install.dataDir) : null,
  };
}

export const judging: Benchmark = async ({ scale, withPeers }) => {
  const slow = await measure(200, sized(5000, scale), null);
  const instant = await measure(0, sized(10_000, scale), withPeers ? sized(2000, scale) : null);
  const figure = (work: string, crivo: number, name: string, value: number | null, atLeast: number): Figure => ({
    work: `Judging, ${work}`,
    unit: "a second",
    crivo,
    baseline: { name, value },
    target: { atLeast },
  });
  return [
    figure("200 ms judge", slow.crivo, "SDK loop", slow.loop, 0.9),
    figure("instant judge", instant.crivo, "SDK loop", instant.loop, 0.5),
    figure("instant judge", instant.crivo, "promptfoo", instant.promptfoo, 4),
  ];
};
