import { memorySettingsSchema } from "@crivo/core/memory/memory";
import { groupIntoCases } from "@crivo/judges/memory/recall";
import { describe, expect, it } from "vitest";
import { exportList } from "#evidence/exports/export-list";
import { getOverview } from "#operate/overview/get-overview";
import { resolveAlert } from "#quality/alerts/answer-alert";
import { listCalibrationCases } from "#quality/calibration/list-cases";
import { evaluateByHand } from "#quality/evaluators/evaluate-by-hand";
import { loadJudgeVersion } from "#quality/memory/memory-version";
import { makeEpisodes, readGold } from "#quality/memory/read-gold";
import { getCaseDraft } from "#quality/mining/draft-case";
import { submitReview } from "#quality/review/answer-item";
import { createQueue } from "#quality/review/change-queues";
import { claimItem } from "#quality/review/claim-item";
import { listItems } from "#quality/review/read-queues";
import { listAlerts } from "#records/alerts/read-alerts";
import { listAgentVersions } from "#release/agents/read-agents";
import { policy } from "#testing/fixtures";
import { ENDS, searching, stepJudge, talkJudge, turn } from "#testing/subjects";
import { useTestInstall } from "#testing/test-install";
import { expectBundleToAgree } from "#testing/verify-promotion";
import { addLabels } from "./add-labels.ts";
import { importLabels } from "./import-labels.ts";
import { listLabels } from "./list-labels.ts";
import { retractLabel } from "./retract-label.ts";

const { newOrg } = await useTestInstall();
const UNSAMPLED = { sampling: { rate: 0 } };

async function governed(judge) {
  const org = await newOrg();
  await org.apply({
    evaluators: [judge],
    policies: [policy()],
    environments: [{ name: "staging", min_evaluations: 1 }],
  });
  return org;
}
const label = (org, fields, value = 1) =>
  addLabels(org.admin, { labels: [{ evaluator: "quality", value, ...fields }] });
const labelsOf = async (org, filters = {}) => (await listLabels(org.admin, filters)).data;
const refusedAt = (promise, field) => expect(promise).rejects.toMatchObject({ details: [{ field }] });
const talk = (name, more = {}) => [turn(name, 0, more), turn(name, 1, { ...ENDS, ...more })];

function upload(org, text, more = {}) {
  const bytes = (async function* () {
    yield Buffer.from(text);
  })();
  const file = { bytes, signal: new AbortController().signal, onProgress() {} };
  return importLabels(org.admin, { upload: file, file_name: "labels.csv", selection: "targeted", ...more });
}

describe("a label on a conversation", () => {
  it.each([{ execution_id: "a/b/0" }, { conversation_id: "a/b" }])(
    "named by %o replaces the judge's score",
    async (name) => {
      const org = await governed(talkJudge());
      await org.judged(talk("a/b"));
      expect((await org.gate("v1")).verdict).toBe("pass");
      await label(org, name);
      expect((await org.gate("v1")).codes).toEqual(["blocking_alert"]);
      const [given] = await labelsOf(org, { conversation_id: "a/b" });
      expect(given).toMatchObject({
        unit: "conversation",
        conversation_id: "a/b",
        turns: 2,
        judge_value: 5,
        gold: true,
      });
      await retractLabel(org.admin, { id: given.id, reason: "The wrong one." });
      expect(await labelsOf(org, { gold: true })).toEqual([]);
    },
  );

  it("blocks even if no sweep has seen it and the sample would leave it out", async () => {
    const org = await governed(talkJudge(UNSAMPLED));
    await org.send(talk("one"));
    await label(org, { conversation_id: "one" });
    expect((await org.gate("v1")).codes).toContain("blocking_alert");
  });

  it("can be given for a draft, and takes nothing from the sample once that is approved", async () => {
    const org = await newOrg();
    await org.judged([...talk("one"), ...talk("two")]);
    await org.apply({ approve: false, evaluators: [talkJudge()] });
    await label(org, { conversation_id: "one", selection: "random" }, 4);
    await org.apply({
      evaluators: [talkJudge()],
      policies: [policy()],
      environments: [{ name: "staging", min_evaluations: 2 }],
    });
    await org.sweep();
    expect(await org.evaluations({ entry_path: "sampled" })).toHaveLength(2);
    expect((await listCalibrationCases(org.admin, { name: "quality" })).data).toMatchObject([
      { unit: "conversation", conversation_id: "one", human: 4, judge: 5 },
    ]);
    await expectBundleToAgree(org, "v1");
  });

  it("is refused while it is open, if it is ambiguous, or if it has grown since it was read", async () => {
    const org = await governed(talkJudge({ idle_seconds: 60 }));
    await org.judged([turn("one", 0), turn("one", 9, { agent: "sales" })]);
    await refusedAt(label(org, { conversation_id: "one" }), "labels[0].agent");
    await refusedAt(label(org, { conversation_id: "none" }), "labels[0].conversation_id");
    await refusedAt(label(org, { execution_id: "one/0", step: "call-1" }), "labels[0].step");
    await expect(label(org, { execution_id: "one/0" })).rejects.toThrow("still open");
    await org.send([turn("one", 1)]);
    org.advanceClock(61_000);
    await refusedAt(label(org, { execution_id: "one/0", turns: 1 }), "labels[0].turns");
    await label(org, { conversation_id: "one", agent: "sales" }, 4);
    expect(await labelsOf(org)).toMatchObject([{ agent: "sales", turns: 1 }]);
  });

  it("keeps the gate shut after a later turn, and can't be put down to the judge", async () => {
    const org = await governed(talkJudge());
    await org.judged(talk("one"));
    await label(org, { conversation_id: "one" });
    await org.judged([turn("one", 2, ENDS)]);
    expect(await labelsOf(org)).toMatchObject([{ superseded: true, turns: 2 }]);
    expect((await org.gate("v1")).codes).toEqual(["blocking_alert"]);
    const [{ id }] = (await listAlerts(org.admin, {})).data;
    const resolving = resolveAlert(org.admin, { id, reason: "Fine.", judge_was_wrong: true, value: 5 });
    await expect(resolving).rejects.toMatchObject({ code: "labelled_bad" });
  });

  it("is read from a file that has no execution ids", async () => {
    const org = await governed(talkJudge());
    await org.judged(talk("one"));
    await refusedAt(upload(org, "conversation_id,value,turns\none,4,n/a\n", { evaluator: "quality" }), "turns");
    await upload(org, "Conversation ID,Value,Step\none,4,triage\n", { evaluator: "quality" });
    expect(await labelsOf(org)).toMatchObject([{ unit: "conversation", value: 4 }]);
  });
});

describe("a label on a step", () => {
  it("blocks even if its run was not sampled, and must say which step it means", async () => {
    const org = await governed(stepJudge(UNSAMPLED));
    await org.judged([searching("run", ["first", "second"]), searching("none", [])]);
    await refusedAt(label(org, { execution_id: "run" }), "labels[0].step");
    await refusedAt(label(org, { execution_id: "run", step: "call-1" }), "labels[0].step");
    await refusedAt(label(org, { execution_id: "none" }), "labels[0].execution_id");
    await label(org, { execution_id: "run", step: "call-3" });
    expect((await org.gate("v1")).codes).toContain("blocking_alert");
    expect(await org.evaluations()).toMatchObject([{ step: { id: "call-3" }, entry_path: "manual" }]);
  });

  it("comes back from an export as the same label", async () => {
    const org = await governed(stepJudge());
    await org.judged([searching("run", ["first", "second"])]);
    await label(org, { execution_id: "run", step: "call-2" }, 3);
    await label(org, { execution_id: "run", step: "call-3" }, 4);
    const text = await new Response((await exportList(org.admin, listLabels, { format: "csv" })).body).text();
    expect(await upload(org, text)).toMatchObject({ accepted: 0, duplicates: 2 });

    const judge = await loadJudgeVersion(org.admin, "quality", undefined);
    const { db } = org.services;
    const episodes = await makeEpisodes(db, judge, (await readGold(db, judge)).usable, memorySettingsSchema.parse({}));
    expect(groupIntoCases(episodes)).toMatchObject([
      [{ value: 3, output: expect.stringContaining("first") }],
      [{ value: 4, output: expect.stringContaining("second") }],
    ]);
  });
});

it("judges by hand the conversation or the steps that a run stands for", async () => {
  const org = await newOrg();
  await org.apply({ evaluators: [talkJudge(UNSAMPLED), stepJudge({ name: "steps", ...UNSAMPLED })] });
  await org.send([...talk("one"), turn("open", 0), searching("run", ["first", "second"])]);
  const pick = async (input) => (await evaluateByHand(org.admin, { evaluator: "quality", ...input })).evaluations;
  expect(await pick({ execution_ids: ["one/0"], conversation_ids: ["one"] })).toMatchObject([
    { unit: "conversation", turns: 2 },
  ]);
  await refusedAt(pick({ conversation_ids: ["open"] }), "conversation_ids[0]");
  expect(await pick({ evaluator: "steps", execution_ids: ["run"], step: "call-3" })).toHaveLength(1);
  expect(await pick({ evaluator: "steps", execution_ids: ["run"] })).toHaveLength(2);
  await org.work();
  expect((await org.evaluations()).map(({ status }) => status)).toEqual(["scored", "scored", "scored"]);
});

it.each([
  ["conversation", talkJudge(), talk("one"), { runs: [{ messages: { length: 4 } }], step: null }],
  [
    "step",
    stepJudge(),
    [searching("run", ["hit"])],
    { runs: [{ output: "hit" }], step: { name: "search", run: { output: "done" } } },
  ],
])("reviews and adjudicates a whole %s, unnamed until it is done", async (unit, judge, executions, shown) => {
  const org = await governed(judge);
  await createQueue(org.admin, { name: "main", evaluator: "quality", random_share: 1, reviewers: 2 });
  await org.judged(executions);
  const items = async () => (await listItems(org.admin, { name: "main" })).data;
  for (const solved of [1, 5, 1]) {
    expect(await items()).toMatchObject([{ unit, conversation_id: null, step: null }]);
    const person = await org.member("admin");
    const { item } = await claimItem(person, { name: "main" });
    expect(item).toMatchObject({ unit, ...shown });
    await submitReview(person, { id: item.id, values: { solved } });
  }
  const named = unit === "step" ? { step: { id: "call-2" } } : { conversation_id: "one" };
  expect(await items()).toMatchObject([{ status: "done", ...named }]);
  expect((await listCalibrationCases(org.admin, { name: "quality" })).data).toMatchObject([
    { unit, ...named, result: "mistake" },
  ]);
  expect((await org.gate("v1")).codes).toEqual(["blocking_alert"]);
});

it("names the versions that a conversation crossed, and finds it by those alone", async () => {
  const org = await governed(talkJudge());
  await org.judged([
    turn("both", 0, { output: "score:1" }),
    turn("both", 1, { ...ENDS, version: "v2" }),
    ...talk("own", { version: "v3" }),
  ]);
  const found = async (version) => [
    (await listAlerts(org.admin, { version })).data,
    await org.evaluations({ version, conversation_id: "both" }),
  ];
  const crossed = [{ version: null, crossed_versions: ["v1", "v2"], unit: "conversation" }];
  expect([await found("v1"), await found("v2"), await found("v3")]).toMatchObject([
    [crossed, crossed],
    [crossed, crossed],
    [[], []],
  ]);
  expect((await getOverview(org.admin, {})).blocked_versions.map(({ version }) => version)).toEqual(["v1", "v2"]);
  const versions = (await listAgentVersions(org.admin, { name: "support" })).data;
  expect(Object.fromEntries(versions.map(({ name, open_blocks }) => [name, open_blocks]))).toEqual({
    v1: 1,
    v2: 1,
    v3: 0,
  });

  const [[{ id: alert_id }]] = await found("v1");
  await expect(getCaseDraft(org.admin, { alert_id })).rejects.toThrow("name the turn");
  const { warnings } = await getCaseDraft(org.admin, { alert_id, execution_id: "both/0" });
  expect(warnings).toEqual([expect.stringContaining("scores conversations")]);
});
