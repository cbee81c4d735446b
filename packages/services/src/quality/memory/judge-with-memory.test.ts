import { judgeDefinitionSchema } from "@crivo/core/evaluators/definition";
import { makeEpisode } from "@crivo/core/memory/make-episode";
import { memorySettingsSchema } from "@crivo/core/memory/memory";
import { distilGuidelines } from "@crivo/judges/memory/distil";
import { embedEpisodes } from "@crivo/judges/memory/embed-episodes";
import { distilRationales } from "@crivo/judges/stand-in/distil-rationales";
import { embedByWords } from "@crivo/judges/stand-in/embed-by-words";
import { startStandIn } from "@crivo/judges/stand-in/start-stand-in";
import { expect, onTestFinished, test } from "vitest";
import { openServices } from "#operate/install/open-services";
import { runSweep } from "#operate/jobs/run-sweep";
import { getEvaluation } from "#pipeline/evaluations/get-evaluation";
import { judgeQueued } from "#pipeline/judging/judge-queued";
import { requestSweep } from "#pipeline/sweeps/request-sweep";
import { testEvaluator } from "#quality/evaluators/test-evaluator";
import { addLabels } from "#quality/labels/add-labels";
import { getSpend } from "#quality/series/get-spend";
import { storeMemory } from "#records/memories/store-memory";
import { evaluator, provider, verdict } from "#testing/fixtures";
import { testSettings, useTestInstall } from "#testing/test-install";
import { openModelCalls } from "./call-models.ts";

const { newOrg, databaseUrl } = await useTestInstall();
const TOPICS = ["refund", "parcel", "login"];
const NEW_RUN = { id: "new", agent: "support", input: "parcel", output: "sorry" };

/** A judge that remembers a labelled run of the agent "billing" on each topic. An embedding costs $0.0001. */
async function alignedOrg(embedding = { provider: "vectors", model: "embedder" }) {
  const org = await newOrg({ answer: ({ prompt }) => distilRationales(prompt) ?? verdict(4) });
  const embedder = { embed: embedByWords };
  const vectors = await startStandIn(
    () => "",
    (texts) => embedder.embed(texts),
  );
  onTestFinished(vectors.close);
  const setEmbedder = (more = {}) =>
    org.apply({
      providers: [provider(vectors.url, { name: "vectors", prices: { embedder: { input: 1, output: 0 } }, ...more })],
    });
  await setEmbedder();
  await org.apply({ evaluators: [evaluator({ sampling: { rate: 1, only: ["support"] } })] });
  const executions = TOPICS.map((id) => ({ id, agent: "billing", input: id, output: `About the ${id}` }));
  await org.send(executions);
  const label = (value, rationale) =>
    addLabels(org.admin, {
      labels: TOPICS.map((execution_id) => ({ execution_id, evaluator: "quality", value, rationale })),
    });
  await label(2, "Too curt.");

  const { name: _name, sampling: _sampling, ...plain } = evaluator();
  const definition = judgeDefinitionSchema.parse(plain);
  const settings = memorySettingsSchema.parse({ k: 2, embedding });
  const calls = openModelCalls(org.services, org.orgId);
  const labels = await org.services.db.label.findMany({
    where: { org_id: org.orgId },
    orderBy: { execution_id: "asc" },
  });
  const made = executions.map((execution, index) =>
    makeEpisode(
      {
        label_id: labels[index].id,
        execution,
        measure: definition.measures[0],
        value: 2,
        rationale: "Too curt.",
        judge_value: 4,
      },
      settings,
    ),
  );
  const episodes = embedding ? await embedEpisodes(made, calls.embedWith(embedding)) : made;
  const guidelines = await distilGuidelines({ definition, settings, episodes, known: [] }, calls.askWith(definition));
  const memory = await storeMemory(org.services.db, org.orgId, { settings, episodes, guidelines });
  await org.apply({ evaluators: [evaluator({ memory, sampling: { rate: 1, only: ["support"] } })] });
  const read = async (ctx = org.admin) => getEvaluation(ctx, { id: (await org.evaluations())[0].id });
  return { ...org, embedder, vectors, setEmbedder, label, calls, read, definition: { ...definition, memory } };
}

test("a judgment records what it saw, and the embedding is part of its cost", async () => {
  const org = await alignedOrg();
  expect(org.calls.spent()).toEqual({ calls: 2, cost_usd: "0.0033" });
  await org.judged([NEW_RUN]);

  const evaluation = await org.read();
  expect(evaluation).toMatchObject({
    status: "scored",
    cost_usd: "0.0031",
    usage: { input_tokens: 1000 },
    attempts: [{ purpose: "embedding", outcome: "answer" }, { outcome: "verdict" }],
    memory: {
      method: "embedding",
      guidelines: [{ text: "Too curt." }],
      episodes: [{ execution_id: "parcel", judge_was_wrong: true }, {}],
    },
  });
  expect(evaluation.rendered_prompt).toEqual(org.judge.requests.at(-1).body.messages);
  expect(org.judge.requests.at(-1).prompt).toContain("About the parcel");
  expect((await getSpend(org.admin, {})).total).toMatchObject({ calls: 4, cost_usd: "0.0064" });

  const limited = await org.read(await org.key(["read"], ["support"]));
  expect(limited).toMatchObject({ rendered_prompt: null, memory: { episodes: [], withheld_episodes: 2 } });
});

test.each([undefined, null])(
  "a version renders the same prompt after its labels change and a restart (%s)",
  async (embedding) => {
    const org = await alignedOrg(embedding);
    await org.judged([NEW_RUN]);
    const before = org.judge.requests.at(-1);
    await org.label(5, "On second thoughts, fine.");

    const restarted = openServices(testSettings(databaseUrl), "test");
    onTestFinished(() => restarted.close());
    await testEvaluator({ ...org.admin, db: restarted.db }, { definition: org.definition, execution_id: "new" });
    const after = org.judge.requests.at(-1);
    expect(after).not.toBe(before);
    expect(after.prompt).toBe(before.prompt);
    expect(after.prompt).toContain("Reviewer's score for solved: 2");
  },
);

test.each([
  [() => ({ status: 503 }), "server_error", 2],
  [(texts) => embedByWords(texts, 8), "embedding_changed", 1],
])("a failed embedding is an error, never a judgment by words (%#)", async (embed, code, calls) => {
  const org = await alignedOrg();
  org.embedder.embed = embed;
  await org.judged([NEW_RUN]);
  const evaluation = await org.read();
  expect(evaluation).toMatchObject({ status: "error", error: { code }, memory: null });
  expect(evaluation.attempts.map(({ purpose }) => purpose)).toEqual(Array(calls).fill("embedding"));
});

test("at the embedding provider's budget a judgment waits, and a job stops", async () => {
  const org = await alignedOrg();
  await org.setEmbedder({ daily_budget_usd: "0.0003" });
  await org.send([NEW_RUN]);
  await runSweep(org.services, (await requestSweep(org.admin, {})).id);
  const { id } = await org.services.db.provider.findFirstOrThrow({ where: { org_id: org.orgId, name: "main" } });
  const takeTurn = () => judgeQueued(org.services, id, new AbortController().signal);
  await takeTurn();
  expect(await org.read()).toMatchObject({ status: "queued", attempts: [] });
  await expect(org.calls.embedWith({ provider: "vectors", model: "embedder" })(["a"])).rejects.toMatchObject({
    code: "budget_spent",
  });

  await org.setEmbedder({ daily_budget_usd: "1" });
  org.advanceClock(31_000);
  await takeTurn();
  expect((await org.read()).status).toBe("scored");
});

test("another organization can't judge with the memory", async () => {
  const { definition } = await alignedOrg(null);
  const other = await newOrg();
  const answer = await testEvaluator(other.admin, { definition }).catch((error) => ({ error }));
  expect(answer.error.message).toContain("memory");
  expect(other.judge.requests).toEqual([]);
});
