import { hash } from "node:crypto";
import { makeEpisode } from "@crivo/core/memory/make-episode";
import { memorySettingsSchema } from "@crivo/core/memory/memory";
import { DISTIL_OPENING } from "@crivo/judges/memory/distil";
import { expect, test } from "vitest";
import { recoverWorkAcrossOrgs } from "#operate/jobs/recover-work";
import { addLabels } from "#quality/labels/add-labels";
import { storeMemory } from "#records/memories/store-memory";
import { evaluator, provider } from "#testing/fixtures";
import { useTestInstall } from "#testing/test-install";
import { listStudies } from "./read-studies.ts";
import { requestAlignment } from "./request-alignment.ts";
import { requestStudy } from "./request-study.ts";
import { runStudy } from "./run-study.ts";

const { newOrg, services } = await useTestInstall();
const name = "quality";
const TOPICS = ["refund", "delivery", "password", "invoice"];

/** Refunds and invoices fail `convention`, which no rubric says. Nothing predicts `coin`, and `easy` always holds. */
const GOLD = {
  convention: ({ output }) => !/refund|invoice/.test(output),
  coin: ({ id }) => hash("sha256", id, "buffer")[0] % 2 === 0,
  easy: () => true,
};

const labelledCasesIn = (prompt: string) =>
  prompt
    .split("The run to judge:")[0]
    .split("\nInput: ")
    .slice(1)
    .map((text) => ({
      tag: /tag\d+x/.exec(text)[0],
      topic: /about (\w+)/.exec(text)[1],
      scores: Object.fromEntries(
        [...text.matchAll(/score for (\w+): (\w+)/g)].map(([, key, is]) => [key, is === "true"]),
      ),
    }));

/**
 * Knows nothing but its prompt. It distils a rule for each topic, which names its sources. It judges by the very
 * case's label if that has leaked, else by a remembered case of the topic, else by a rule, else it says true.
 */
function learnFromPrompt({ prompt }) {
  const cases = labelledCasesIn(prompt);
  if (prompt.startsWith(DISTIL_OPENING)) {
    const guidelines = [...Map.groupBy(cases, ({ topic }) => topic)].map(([topic, own]) => {
      const [[measure, value]] = Object.entries(own[0].scores);
      const text = `On ${topic}, ${measure} is ${value}, as in ${own.map(({ tag }) => tag).join(" ")}`;
      return { text, sources: own.map((one) => cases.indexOf(one) + 1) };
    });
    return JSON.stringify({ guidelines });
  }
  const [, tag, topic] = /Judge .*?(tag\d+x) about (\w+)/.exec(prompt);
  const like = cases.find((one) => one.tag === tag) ?? cases.find((one) => one.topic === topic);
  const scores = [...prompt.matchAll(/^- (\w+): true or false/gm)].map(([, measure]) => [
    measure,
    like?.scores[measure] ?? !prompt.includes(`On ${topic}, ${measure} is false`),
  ]);
  return JSON.stringify({ rationale: "By my prompt.", scores: Object.fromEntries(scores) });
}

/** Version 1 has no memory. Version 2 remembers every label, and has a guideline that rests on all of them. */
async function alignedOrg({
  count = 12,
  trials = 1,
  measured = ["convention"],
  answer = learnFromPrompt,
  ...options
} = {}) {
  const org = await newOrg({ answer, ...options });
  const measures = measured.map((measure) => ({ name: measure, type: "boolean" }));
  const judge = evaluator({ measures, prompt: "Judge {{ output }}" });
  await org.apply({ evaluators: [judge] });
  const executions = Array.from({ length: count }, (_, index) => {
    const case_id = `case-${Math.floor(index / trials)}`;
    return { id: `run-${index}`, agent: "support", case_id, output: `tag${index}x about ${TOPICS[index % 4]}` };
  });
  await org.send(executions);
  const gold = executions.flatMap((execution) =>
    measures.map((measure) => ({ execution, measure, value: GOLD[measure.name](execution) })),
  );
  await addLabels(org.admin, {
    labels: gold.map(({ execution, measure, value }) => ({
      execution_id: execution.id,
      evaluator: name,
      measure: measure.name,
      value,
    })),
  });
  const labels = await services.db.$queryRaw`
    SELECT l.id, l.measure, x.external_id FROM labels l JOIN executions x ON x.id = l.execution_id WHERE l.org_id = ${org.orgId}::uuid`;
  const settings = memorySettingsSchema.parse({});
  const episodes = gold.map((one) => {
    const { id } = labels.find((row) => row.external_id === one.execution.id && row.measure === one.measure.name);
    // As if an earlier aligned version had judged it: the judge without memory never says false.
    return makeEpisode({ ...one, label_id: id, rationale: null, judge_value: false }, settings);
  });
  const source_label_ids = labels.map(({ id }) => id);
  const guidelines = [
    { id: "own", measure: "convention", text: "Drawn from every label", source_label_ids, edited: false },
  ];
  const memory = await storeMemory(services.db, org.orgId, { settings, guidelines, episodes });
  await org.apply({ evaluators: [{ ...judge, memory }] });
  return {
    ...org,
    start: (more = {}) => requestStudy(org.admin, { name, ...more }),
    newest: async () => (await listStudies(org.admin, { name })).data[0],
  };
}

test("a study finds a gain on a hidden convention, none on random labels, and no room where the judge is right", async () => {
  const org = await alignedOrg({ count: 24, measured: Object.keys(GOLD) });
  const preview = await org.start({ dry_run: true });
  expect(preview).toMatchObject({ id: null, labels: 72, judgments: 96, cost_basis: "prompt_length" });
  expect(Number(preview.estimated_cost_usd)).toBeGreaterThan((96 * 150 * 10) / 1e6);
  expect(await org.newest()).toBeUndefined();

  const [first, second] = await Promise.all([org.start(), org.start()]);
  expect(second.id).toBe(first.id);
  await org.work();

  const { measures, ...study } = await org.newest();
  // 96 judgments and 12 distillations, at $0.003.
  expect(study).toMatchObject({ status: "done", judged: 96, unjudged: 0, cost_usd: "0.324" });
  expect(measures.map(({ finding }) => finding)).toEqual(["gain", "no_gain", "no_room"]);
  expect(measures[0].arms.map((arm) => arm.mean_absolute_error)).toEqual([0.5, 0, 0, 0]);
  expect(measures[1].arms.map(({ finding }) => finding)).toEqual([null, "no_gain", "no_gain", "no_gain"]);
});

test("no held-out label, sibling or guideline distilled from one is in any prompt of its fold", async () => {
  const org = await alignedOrg({ count: 20, trials: 2 });
  await org.start();
  await org.work();

  const prompts = org.judge.requests.map(({ prompt }) => prompt);
  const tagsIn = (text: string): number[] => [...new Set([...text.matchAll(/tag(\d+)x/g)].map(([, n]) => Number(n)))];
  const trainingSets = prompts.filter((prompt) => prompt.startsWith(DISTIL_OPENING)).map(tagsIn);
  expect(trainingSets).toHaveLength(4);
  const arms: string[] = [];
  for (const prompt of prompts.filter((one) => !one.startsWith(DISTIL_OPENING))) {
    const [memory, run] = prompt.split("Judge <data");
    const [judged] = tagsIn(run);
    const [training, ...others] = trainingSets.filter((tags) => !tags.includes(judged));
    expect(others).toEqual([]);
    expect(training).not.toContain(judged ^ 1);
    expect(training).toEqual(expect.arrayContaining(tagsIn(memory)));
    arms.push(`guidelines ${/as in tag/.test(memory)}, episodes ${memory.includes("Labelled run")}`);
  }
  expect(Object.values(Object.groupBy(arms, (arm) => arm)).map(({ length }) => length)).toEqual([20, 20, 20, 20]);
  expect(prompts.join()).not.toMatch(/Drawn from every label|wrongly gave false/);
  expect(prompts.join()).toContain("wrongly gave true");
});

test("a study that is stopped, or runs out of budget, goes on without paying again", async () => {
  const stopping = new AbortController();
  const answer = (request) => {
    if (org.judge.requests.length === 5) stopping.abort();
    return learnFromPrompt(request);
  };
  const org = await alignedOrg({ answer, provider: { concurrency: 1 } });
  const { id } = await org.start();
  org.jobs.length = 0;
  await runStudy(org.services, id, stopping.signal);
  expect(await org.newest()).toMatchObject({ status: "running", judged: 4, judgments: 48, measures: null });

  await org.apply({ providers: [provider(org.judge.url, { concurrency: 1, daily_budget_usd: 0.06 })] });
  await recoverWorkAcrossOrgs(org.services, 0);
  await org.work();
  expect(await org.newest()).toMatchObject({ status: "failed", error: expect.stringContaining("daily budget") });

  await org.apply({ providers: [provider(org.judge.url)] });
  expect(await org.start()).toMatchObject({ id, judgments: 48 - 19 });
  await org.work();
  expect(await org.newest()).toMatchObject({ id, status: "done", judged: 48, cost_usd: "0.156" });
  expect(org.judge.requests).toHaveLength(48 + 4 + 1);
});

test("failed judgments leave the finding unknown, and a failed distillation or a broken judge fails the study", async () => {
  let refused = /Judge .*about refund/;
  const org = await alignedOrg({
    answer: (request) => (refused.test(request.prompt) ? { status: 400 } : learnFromPrompt(request)),
  });
  const study = () => org.start().then(org.work).then(org.newest);
  expect(await study()).toMatchObject({
    status: "done",
    unjudged: 12,
    unjudged_cause: expect.stringContaining("400"),
    wording: { unjudged_summary: { key: "evaluation.bad_request" } },
    measures: [{ finding: "unknown", arms: Array(4).fill({ scored: 9 }) }],
  });
  refused = /./;
  expect(await study()).toMatchObject({ status: "failed", error: expect.stringContaining("no verdict on the first") });
  refused = new RegExp(DISTIL_OPENING);
  expect(await study()).toMatchObject({
    status: "failed",
    error: expect.stringContaining("Distilling failed"),
    wording: { error: { key: "model_failed", params: { summary: { key: "evaluation.bad_request" } } } },
  });
});

test("the folds are distilled by the model that aligned the version, and priced as such", async () => {
  const prices = { "stand-in": { input: 0, output: 0 }, wiser: { input: 2, output: 10 } };
  const org = await alignedOrg({ provider: { prices } });
  await requestAlignment(org.admin, { name, from_scratch: true, distiller: { provider: "main", model: "wiser" } });
  await org.work();
  const { estimated_cost_usd } = await org.start({ evaluator_version: 3 });
  expect(Number(estimated_cost_usd)).toBeGreaterThan(0);
  await org.work();
  const { data } = await listStudies(org.admin, { name, evaluator_version: 3 });
  expect(data).toMatchObject([{ status: "done", cost_usd: "0.012", measures: [{ finding: "gain" }] }]);
});

test("a version without memory, or with too few separate cases, is refused", async () => {
  const org = await alignedOrg({ trials: 2 });
  await expect(org.start({ evaluator_version: 1 })).rejects.toMatchObject({ code: "no_memory" });
  await expect(org.start()).rejects.toThrow("version 2 has them on 6");
});
