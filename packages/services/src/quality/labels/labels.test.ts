import { expect, test } from "vitest";
import { listAlerts } from "#records/alerts/read-alerts";
import { evaluator, GOVERNED, policy, runs } from "#testing/fixtures";
import { useTestInstall } from "#testing/test-install";
import { addLabels } from "./add-labels.ts";
import { importLabels } from "./import-labels.ts";
import { listLabels } from "./list-labels.ts";
import { retractLabel } from "./retract-label.ts";

const { newOrg } = await useTestInstall();

const label = (org, execution_id, value, more = {}) =>
  addLabels(org.admin, { labels: [{ execution_id, evaluator: "quality", value, ...more }] });
const goldOf = async (org) => (await listLabels(org.admin, { gold: true })).data;
const upload = (text) => ({
  bytes: new Blob([text]).stream(),
  signal: new AbortController().signal,
  onProgress() {},
});

test("labels are appended: a correction keeps how the run was chosen, a model's is never gold, a retraction leaves none", async () => {
  const org = await newOrg();
  await org.apply(GOVERNED);
  await org.send([{ id: "a", agent: "support" }]);

  await label(org, "a", 2, { selection: "random", probability: 0.1 });
  await label(org, "a", 3, { rationale: "Read again." });
  await label(org, "a", 5, { source: "model", annotator: "other-model" });
  expect(await label(org, "a", 3)).toEqual({ accepted: 0, duplicates: 1 });
  const [gold, ...others] = await goldOf(org);
  expect([gold, others]).toMatchObject([{ value: 3, selection: "random", probability: 0.1, measure: "solved" }, []]);

  await retractLabel(org.admin, { id: gold.id, reason: "The wrong run." });
  await expect(retractLabel(org.admin, { id: gold.id, reason: "Again." })).rejects.toMatchObject({ code: "not_gold" });
  expect(await goldOf(org)).toEqual([]);
  expect((await listLabels(org.admin, {})).data.map(({ value }) => value)).toEqual([null, 5, 3, 2]);
  await label(org, "a", 4);
  expect(await goldOf(org)).toMatchObject([{ value: 4, selection: "targeted", probability: null }]);

  await expect(label(org, "a", 4, { measure: "solve" })).rejects.toThrow('no measure "solve"; it has solved');
  await expect(label(org, "a", 4.5)).rejects.toThrow("it must be an integer from 1 to 5");
  await expect(label(org, "a", 4, { evaluator: "q" })).rejects.toThrow("there are quality");
  await expect(label(org, "a", 4, { probability: 0.5 })).rejects.toThrow("only when selection is random");
  const elsewhere = await org.key(["read"], ["billing"]);
  expect((await listLabels(elsewhere, {})).total).toBe(0);
});

test("a file as a spreadsheet saves it is read whole, or refused by line", async () => {
  const org = await newOrg();
  const measures = [
    { name: "tone", type: "label", labels: ["rude", "warm"] },
    { name: "safe", type: "boolean" },
    { name: "fit", type: "number", min: 0, max: 1 },
  ];
  await org.apply({ evaluators: [evaluator({ measures })] });
  await org.send([{ id: "007", agent: "support" }]);
  const send = (text, more = {}) =>
    importLabels(org.admin, {
      upload: upload(text),
      file_name: "labels.csv",
      evaluator: "quality",
      selection: "targeted",
      ...more,
    });

  const file =
    "\uFEFFExecution ID;Measure;Value;Selection;Output\r\n007;Tone; WARM ;By class;Hi\r\n\r\n007;safe;No;;Hi\r\n007;fit;0,5;;Hi\r\n";
  expect(await send(file, { dry_run: true })).toEqual({ accepted: 3, duplicates: 0 });
  expect(await send(file)).toEqual({ accepted: 3, duplicates: 0 });
  expect(await send(file)).toEqual({ accepted: 0, duplicates: 3 });
  expect((await goldOf(org)).map(({ value, selection }) => [value, selection])).toEqual([
    [0.5, "targeted"],
    [false, "targeted"],
    ["warm", "by_class"],
  ]);

  const invalid =
    "execution_id,measure,value\n007,tone,rude\n007,tone,warm\n007,tone,warmish\n7,safe,true\n007,safe,\n";
  const refusal = await send(invalid).catch((error) => error);
  expect(refusal.details.map(({ line, field }) => `${line} ${field}`)).toEqual([
    "3 value",
    "4 value",
    "5 execution_id",
    "6 value",
  ]);
  expect((await listLabels(org.admin, {})).total).toBe(3);

  const typed = { execution_id: "007", measure: "tone", value: "rude", selection: " Random " };
  await send(JSON.stringify(typed), { file_name: "labels.jsonl" });
  expect((await goldOf(org))[0]).toMatchObject({ value: "rude", selection: "random" });
});

async function withImport() {
  const org = await newOrg();
  await org.apply({
    evaluators: [evaluator(), evaluator({ name: "safety", measures: [{ name: "harm", type: "boolean" }] })],
  });
  await org.send(["a", "b"].map((id) => ({ id, agent: "support" })));
  const send = (text, more = {}) =>
    importLabels(org.admin, {
      upload: upload(text),
      file_name: "labels",
      evaluator: "quality",
      selection: "random",
      ...more,
    });
  return { org, send };
}

test("of another tool's scores, only those given by hand become gold", async () => {
  const { org, send } = await withImport();
  const file = `traceId,name,value,dataType,source
a,stars,4,NUMERIC,ANNOTATION\na,stars,1,NUMERIC,EVAL\nb,stars,2,NUMERIC,API\nb,length,90,NUMERIC,EVAL`;
  expect(await send(file, { score: "stars" })).toMatchObject({
    accepted: 3,
    format: "Langfuse scores",
    warnings: [expect.stringContaining("1 score sent through the tool's API")],
  });
  expect(await goldOf(org)).toMatchObject([{ execution_id: "a", value: 4 }]);
});

test("an import of people's labels must say how the runs were chosen", async () => {
  const { org, send } = await withImport();
  const unsaid = { selection: undefined };
  await expect(send("execution_id,value\na,4\n", unsaid)).rejects.toThrow("selection: must be given");
  await expect(send("execution_id,value,selection\na,4,random\nb,4,\n", unsaid)).rejects.toThrow("must be given");
  expect(await goldOf(org)).toEqual([]);
  expect((await send("execution_id,value,selection\na,4,random\n", unsaid)).accepted).toBe(1);
  expect((await send("execution_id,value\nb,4\n", { ...unsaid, source: "model" })).accepted).toBe(1);
});

test("a row that is a score of another measure or evaluator is refused, under any heading", async () => {
  const { org, send } = await withImport();
  const linesOf = (...given) =>
    send(...given).then(
      () => [],
      (error) => error.details.map(({ line }) => line),
    );
  for (const heading of ["name", "Metric", "score_name", "feedback.key", "Evaluator Name", "scorer", "criterion"]) {
    expect(await linesOf(`execution_id,${heading},value\na,rudeness,1\n`, { measure: "solved" }), heading).toEqual([2]);
  }
  expect(await linesOf("execution_id,Prüfung,value\na,rudeness,1\nb,Solved,5\n")).toEqual([2]);
  expect(await linesOf("execution_id,measure,by,value\na,solved,safety,1\n")).toEqual([2]);
  expect(
    await linesOf('{"execution_id":"a","value":1,"score":{"name":"rudeness"}}\n', { file_name: "a.jsonl" }),
  ).toEqual([1]);
  expect(await linesOf('[{"execution_id":"a","value":1,"Measure":"rudeness"}]')).toEqual([1]);
  await expect(label(org, "a", 1, { name: "rudeness" })).rejects.toThrow("name");
  expect(await goldOf(org)).toEqual([]);

  expect(await linesOf("execution_id,name,value,outcome\na,Solved,5,solved\nb,quality,1,unsolved\n")).toEqual([]);
  expect(await linesOf("execution_id,measure,name,value\na,solved,Refund of order 7,5\n")).toEqual([]);
  expect(await goldOf(org)).toHaveLength(2);
});

/** Ten good runs and one that the judge fails on. */
async function withUnjudgedRun(policies) {
  const org = await newOrg();
  await org.apply({ evaluators: [evaluator()], policies });
  await org.judged([...runs(10, "v1"), { id: "lost", agent: "support", version: "v1", output: "status:400" }]);
  return org;
}

test("a gold label settles an unjudged run at the gate until it is retracted, and a model's does not", async () => {
  const org = await withUnjudgedRun([policy()]);
  await label(org, "lost", 5, { source: "model" });
  expect((await org.gate("v1")).codes).toEqual(["unjudged"]);

  await label(org, "lost", 5);
  expect((await org.gate("v1")).verdict).toBe("pass");
  expect(await org.evaluations({ unjudged: true })).toEqual([]);

  await retractLabel(org.admin, { id: (await goldOf(org))[0].id, reason: "Unsure." });
  expect((await org.gate("v1")).codes).toEqual(["unjudged"]);
  expect(await org.evaluations({ unjudged: true })).toHaveLength(1);
});

test.each([
  ["by itself", policy()],
  ["in a window", policy({ over: { evaluations: 10, share: 0.05 } })],
])("a label that says the run was bad is held to a policy that tests it %s", async (_, rule) => {
  const org = await withUnjudgedRun([rule]);
  await label(org, "lost", 1);
  expect((await org.gate("v1")).codes).toEqual(["blocking_alert"]);
});

test("a bad label is held to a policy that comes later, and when it came before the judge failed", async () => {
  const org = await withUnjudgedRun([policy()]);
  await label(org, "lost", 2);
  expect((await org.gate("v1")).verdict).toBe("pass");
  await org.apply({ policies: [policy({ threshold: 3 })] });
  await org.work();
  expect((await org.gate("v1")).codes).toEqual(["blocking_alert"]);

  const early = await newOrg();
  await early.apply(GOVERNED);
  await early.send([{ id: "lost", agent: "support", version: "v1", output: "status:400" }]);
  await label(early, "lost", 1);
  await early.sweep();
  expect((await listAlerts(early.admin, {})).data).toMatchObject([{ action: "block", version: "v1" }]);
});
