import { applyConfig } from "../apply/apply-config.ts";
import { sweepAndAskGate } from "../gate/ask-gate.ts";
import { describeAnswer } from "../gate/describe-answer.ts";
import type { Line } from "../terminal/print.ts";
import { moveToTruth } from "./check-judge.ts";
import { createDataset, runExperiment } from "./experiment.ts";
import { tryForgetfulBuild } from "./forgetful-build.ts";
import { STRICTER_ENVIRONMENTS, writeGovernance } from "./governance.ts";
import { createQueue, noticeIncident, resolveIncident, reviewAndMakeCase } from "./incident.ts";
import { rollOutFix } from "./rollout.ts";
import { AGENT, generateExecutions, type Traffic, type Version } from "./sample-executions.ts";
import { sendTraffic } from "./send-traffic.ts";
import { type Demo, JUDGING_TIMEOUT_MS, type Scene, type Step } from "./story.ts";

type Tried = Exclude<Version, "v0">;

export const TRIALS: Record<Tried, Traffic> = {
  v1: { version: "v1", environment: "development", count: 56, daysAgo: [14, 11] },
  v2: { version: "v2", environment: "development", count: 56, daysAgo: [4, 2] },
  v3: { version: "v3", environment: "development", count: 56, daysAgo: [2, 0] },
  v4: { version: "v4", environment: "development", count: 56, daysAgo: [0.1, 0] },
  v5: { version: "v5", environment: "development", count: 56, daysAgo: [0.1, 0] },
};
export const LIVE_TRAFFIC: Traffic = { version: "v1", environment: "production", count: 120, daysAgo: [11, 0] };

export const STEPS: Step[] = [
  {
    title: "Set the rules",
    async run({ client, judge }) {
      const governance = writeGovernance(judge);
      await applyConfig(client, governance, { approve: true });
      await createQueue(client);
      await createDataset(client);
      const names = (entries?: { name: string }[] | null): string => (entries ?? []).map(({ name }) => name).join(", ");
      const lines = [`Evaluators: ${names(governance.evaluators)}`, `Policies: ${names(governance.policies)}`];
      return { lines, goesOn: true };
    },
  },
  { title: "Try v0, each of whose answers is sound, and which forgets what it was told", run: tryForgetfulBuild },
  {
    title: `Release ${AGENT} v1, whose trials look clean`,
    async run(demo) {
      const trials = await send(demo, TRIALS.v1);
      const { lines, goesOn } = await promote(demo, "v1", ["staging", "production"]);
      return { lines: [trials, ...lines], goesOn };
    },
  },
  {
    title: "Watch production, where users ask what no trial did",
    async run(demo) {
      const traffic = await send(demo, LIVE_TRAFFIC);
      const { lines, goesOn } = await noticeIncident(demo);
      return { lines: [traffic, ...lines], goesOn };
    },
  },
  {
    title: "Review the failure, and make it a case",
    async run(demo) {
      const scene = await reviewAndMakeCase(demo);
      if (!scene.goesOn) return scene;
      await applyConfig(demo.client, { environments: STRICTER_ENVIRONMENTS }, {});
      const rule = "From now on a version needs a passed experiment, and enters production by a rollout.";
      return { lines: [...scene.lines, rule], goesOn: true };
    },
  },
  {
    title: "Try v2, whose trials look clean too, and which has the same flaw",
    run: (demo) => tryUnfit(demo, "v2", "v1"),
  },
  {
    title: "Try v3, which checks its citations, and stop taking the judge's word",
    async run(demo) {
      const evidence = await gatherEvidence(demo, "v3", "v1");
      const labelling = await moveToTruth(demo.client, generateExecutions(TRIALS.v3, new Date()));
      const { lines, goesOn } = await promote(demo, "v3", ["staging"]);
      return { lines: [...evidence, ...labelling, ...lines], goesOn };
    },
  },
  { title: "Roll v3 out: in shadow, as a canary, then to everyone", run: rollOutFix },
  { title: "Close the incident", run: resolveIncident },
  { title: "Try v4, which saves money by answering from memory", run: (demo) => tryUnfit(demo, "v4", "v3") },
  {
    title: "Try v5, which reads less, and is left for you to prove from its gate's card",
    run: (demo) => tryUnfit(demo, "v5", "v3"),
  },
];

function send({ client }: Demo, traffic: Traffic): Promise<string> {
  return sendTraffic(client, generateExecutions(traffic, new Date()));
}

async function gatherEvidence(demo: Demo, version: Tried, baseline: Version): Promise<string[]> {
  return [await send(demo, TRIALS[version]), await runExperiment(demo.client, version, baseline)];
}

/** For a version that the story needs the gate to refuse. */
async function tryUnfit(demo: Demo, version: Tried, baseline: Version): Promise<Scene> {
  const evidence = await gatherEvidence(demo, version, baseline);
  const { lines, goesOn: wasAllowed } = await promote(demo, version, ["staging"]);
  return { lines: [...evidence, ...lines], goesOn: !wasAllowed };
}

/** Through each environment in turn, as far as the gate allows. The answers are alike, so it tells the last. */
async function promote({ client }: Demo, version: Version, environments: string[]): Promise<Scene> {
  let lines: Line[] = [];
  for (const to of environments) {
    const answer = await sweepAndAskGate(client, { agent: AGENT, version, to, promote: true }, JUDGING_TIMEOUT_MS);
    lines = describeAnswer(answer, true);
    if (!answer.allowed) return { lines, goesOn: false };
  }
  return { lines, goesOn: true };
}
