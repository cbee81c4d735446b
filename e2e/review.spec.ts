import type { Page } from "@playwright/test";
import { signInAs } from "./support/accounts.ts";
import { checkScreen } from "./support/check-screen.ts";
import { expect } from "./support/fixtures.ts";
import { followLink } from "./support/follow-link.ts";
import { type Scenario, test } from "./support/seed.ts";
import type { Crivo } from "./support/start-crivo.ts";

const left = (page: Page, count: number) =>
  expect(page.getByText(count > 0 ? `${count} left` : "Nothing waits for you", { exact: true })).toBeVisible();

async function openByKeyboard(page: Page, queue: string) {
  await page.goto("/review");
  await page.getByRole("link", { name: `Review ${queue}`, exact: true }).press("Enter");
}

/** Agrees with the judge on every item, except that the `strict` last ones get a 2. */
async function reviewAll(page: Page, strict: number) {
  for (let count = 20; count > 0; count--) {
    await left(page, count);
    const worth = /worth (\d)/.exec(await page.getByRole("figure", { name: "Input" }).innerText())?.[1];
    await page.keyboard.type(`${count <= strict ? 2 : worth}13`);
    if (count <= strict) await page.keyboard.type("rIt gave 1 date, but no order.");
    await page.keyboard.press("Control+Enter");
  }
  await left(page, 0);
}

/** Makes a queue that holds one pair, and gives its name, which is also its evaluator's. */
async function queuePair(crivo: Crivo, scenario: Scenario, reviewers: number) {
  const name = `pair-${scenario.evaluator}`;
  const { provider, model } = scenario.definition;
  scenario.answer = () => JSON.stringify({ rationale: "Alike.", scores: { better: "tie" } });
  const prompt = "A: {{ a }}\nB: {{ b }}";
  await crivo.api("POST", "config?approve=true", {
    evaluators: [{ name, kind: "pairwise", task: "Which answer helps more?", provider, model, prompt }],
  });
  await crivo.api("POST", "review-queues", { name, evaluator: name, random_share: 1, reviewers });
  await crivo.api("POST", "datasets", { name, owner: "Support" });
  await crivo.api("POST", `datasets/${name}/versions`, {
    cases: [{ id: "1", split: "dev", user_goal: "Where is it?" }],
  });
  const plan = { agent: scenario.agent, baseline: "v1", candidate: "v2", dataset: name, evaluators: [name] };
  const { id } = await crivo.api("POST", "experiments", plan);
  const runs = Object.entries({ v1: "I can't say.", v2: "It arrives on Friday." });
  await crivo.api("POST", `experiments/${id}/runs`, {
    runs: runs.map(([version, output]) => ({ version, output, case_id: "1" })),
  });
  await expect.poll(async () => (await crivo.api("GET", `review-queues/${name}`)).items.open).toBe(1);
  return name;
}

test("two reviewers label by keyboard, a third adjudicates, and the calibration follows", async ({
  page,
  openBrowser,
  crivo,
  scenario,
}) => {
  test.slow();
  const { evaluator } = scenario;
  const queue = `weekly ${scenario.agent}`;
  await scenario.send(8, { score: 1 });
  await scenario.send(12);
  await scenario.evaluate();
  const reviewers = [await openBrowser(), await openBrowser()];
  await Promise.all([signInAs(page, crivo, "editor"), ...reviewers.map((one) => signInAs(one, crivo, "reviewer"))]);
  const press = (name: string) => page.getByRole("button", { name, exact: true }).click();
  const field = (name: string) => page.getByRole("dialog").getByLabel(name, { exact: true });
  const calibration = () => crivo.api("GET", `evaluators/${evaluator}/calibration`);
  expect((await calibration()).gold_labels.total).toBe(0);

  await test.step("make a queue from existing evaluations", async () => {
    await followLink(page.getByRole("link", { name: "Review", exact: true }));
    await press("New queue");
    await field("Name").fill(queue);
    await field("Evaluator").selectOption(evaluator);
    await field("Reviewers").selectOption("2");
    await field("Random share (%)").fill("100");
    await checkScreen(page, "review-new-queue");
    await press("Create queue");
    await expect(page.getByText("Hidden until done")).toHaveCount(20);
  });

  await test.step("a held key submits one item and never the next", async () => {
    const [first, second] = reviewers;
    await Promise.all(reviewers.map((one) => openByKeyboard(one, queue)));
    await left(first, 20);
    await first.keyboard.press("?");
    await expect(first.getByRole("dialog")).toContainText("Skip this item");
    await first.keyboard.press("Escape");
    await expect(first.getByRole("dialog")).toBeHidden();
    await first.keyboard.down("1");
    await first.keyboard.down("1");
    await first.keyboard.up("1");
    await expect(first.getByRole("radio", { checked: true })).toHaveCount(1);
    await checkScreen(first, "review-item");
    await first.keyboard.press("Control+Enter");
    await expect(first.getByText("polite: must be true or false")).toBeVisible();
    await first.keyboard.press("k");
    await Promise.all([reviewAll(first, 0), reviewAll(second, 3)]);
  });

  await test.step("adjudicate", async () => {
    expect((await calibration()).figures).toMatchObject({ labels: 17, agreement: { estimate: 1 } });
    await page.goto("/");
    await expect(page.getByRole("link", { name: /3 items wait for review/ })).toBeVisible();
    await openByKeyboard(page, queue);
    await left(page, 3);
    await expect(page.getByRole("region", { name: "The reviewers differ" })).toContainText("It gave 1 date");
    await expect(page.getByRole("group")).toHaveCount(1);
    await checkScreen(page, "review-adjudication");
    await page.keyboard.type("2");
    await page.keyboard.down("Control");
    await page.keyboard.down("Enter");
    await left(page, 2);
    await page.keyboard.up("Control");
    await page.keyboard.type("2");
    await page.keyboard.down("Control");
    await page.keyboard.down("Enter");
    await page.keyboard.up("Enter");
    await page.keyboard.up("Control");
    await expect(page.getByRole("radio", { name: "2" })).toBeChecked();
    await page.keyboard.press("Control+Enter");
    await left(page, 1);
    await page.keyboard.type("2");
    await page.keyboard.press("Control+Enter");
    await page.getByRole("link", { name: "See the queue" }).press("Enter");
    await expect(page.getByRole("row", { name: /^solved/ })).toContainText("85.0% 64.0% to 94.8%");
    await checkScreen(page, "review-queue");
  });

  await test.step("the calibration, and an evaluation's labels", async () => {
    expect((await calibration()).figures).toMatchObject({ labels: 20, agreement: { estimate: 0.85 } });
    await followLink(page.getByRole("link", { name: `calibration of ${evaluator}` }));
    await expect(page.getByRole("tabpanel")).toContainText("85.0%");
    await page.getByRole("tab", { name: "Labels" }).click();
    await page.getByLabel("Standing").selectOption("true");
    await expect(page.getByRole("tabpanel")).toContainText("of 60");
    await checkScreen(page, "review-evaluator-labels");
    await page.goto(`/review/${encodeURIComponent(queue)}`);
    await followLink(page.getByRole("table", { name: "Items" }).getByRole("link").first());
    const labels = page.getByRole("region", { name: "Labels" });
    await expect(labels.getByText("Gold", { exact: true })).toHaveCount(3);
    await press("Dispute");
    await field("Reason").fill("No order was named.");
    await press("Dispute judgment");
    await press("Add label");
    await field("Value").selectOption("3");
    await press("Save label");
    await expect(labels.getByRole("listitem").first()).toContainText("Goldsolved 3");
    await expect(labels).toContainText("No order was named.");
    await checkScreen(page, "review-evaluation");
  });

  await test.step("import a file of labels", async () => {
    const [id] = await scenario.send(1);
    await page.goto(`/review?tab=labels&evaluator=${evaluator}&gold=true`);
    await press("Import labels");
    const buffer = Buffer.from(`Execution ID;Measure;Value\r\n${id};tone;RUDE\r\n`);
    await field("File").setInputFiles({ name: "labels.csv", mimeType: "text/csv", buffer });
    await field("Evaluator").selectOption(evaluator);
    await press("Import file");
    await expect(page.getByRole("dialog")).toContainText("must be given");
    await checkScreen(page, "review-import");
    await field("The runs were chosen").selectOption("targeted");
    await press("Import file");
    await expect(page.getByRole("dialog")).toBeHidden();
    await expect(page.getByRole("row", { name: id })).toContainText("tone rude");
  });

  await test.step("review a pair", async () => {
    const name = await queuePair(crivo, scenario, 1);
    await page.goto("/review");
    await checkScreen(page, "review-queues");
    await openByKeyboard(page, name);
    await left(page, 1);
    await expect(page.getByRole("main")).not.toContainText(/baseline|candidate|v1|v2/);
    const isFirst = (await page.getByRole("region", { name: "A", exact: true }).innerText()).includes("Friday");
    await page.keyboard.type(isFirst ? "1" : "3");
    await checkScreen(page, "review-pair");
    await page.keyboard.press("Control+Enter");
    await left(page, 0);
    const { data } = await crivo.api("GET", `labels?evaluator=${name}`);
    expect(data).toMatchObject([{ value: "candidate", gold: true, shown_as_a: isFirst ? "candidate" : "baseline" }]);
  });
});

test("a typed number, a skip and its revisit, a retraction and a disputed pair need no mouse", async ({
  page,
  crivo,
  scenario,
}) => {
  const { evaluator: name, definition } = scenario;
  const measures = [
    { name: "share", type: "number", min: 0, max: 1 },
    { name: "polite", type: "boolean" },
  ];
  scenario.answer = () => JSON.stringify({ rationale: "Half.", scores: { share: 0.5, polite: true } });
  await crivo.api("POST", "config?approve=true", { evaluators: [{ ...definition, measures }] });
  await crivo.api("POST", "review-queues", { name, evaluator: name, random_share: 1 });
  await scenario.send(1);
  await scenario.evaluate();
  await signInAs(page, crivo, "reviewer");
  const gold = async (evaluator: string) => (await crivo.api("GET", `labels?evaluator=${evaluator}&gold=true`)).data;

  await openByKeyboard(page, name);
  await left(page, 1);
  await page.keyboard.press("Escape");
  await page.keyboard.press("s");
  await page.getByRole("button", { name: "Revisit 1 skipped item" }).press("Enter");
  await left(page, 1);
  await page.keyboard.type("7\n1");
  await page.keyboard.press("Control+Enter");
  await expect(page.getByText(/^share: must be/)).toBeVisible();
  await expect(page.getByRole("textbox", { name: "share" })).toBeFocused();
  await page.keyboard.press("Control+a");
  await page.keyboard.type("0.75");
  await page.keyboard.press("Control+Enter");
  await left(page, 0);
  expect((await gold(name)).map(({ value }) => value).sort()).toEqual([0.75, true]);

  await page.getByRole("link", { name: "See the queue" }).press("Enter");
  await page.getByRole("table", { name: "Items" }).getByRole("link").press("Enter");
  await page.getByRole("button", { name: "Retract share" }).press("Enter");
  await expect(page.getByRole("dialog").getByLabel("Reason")).toBeFocused();
  await page.keyboard.type("Misread it.");
  await page.getByRole("button", { name: "Retract label" }).press("Enter");
  await expect(page.getByRole("button", { name: "Retract share" })).toBeHidden();
  await expect.poll(() => gold(name)).toMatchObject([{ measure: "polite" }]);

  const pairs = await queuePair(crivo, scenario, 2);
  const answerPair = async (better: string) => {
    await openByKeyboard(page, pairs);
    await left(page, 1);
    const isFirst = (await page.getByRole("region", { name: "A", exact: true }).innerText()).includes(better);
    const shown = await page.getByRole("main").innerText();
    await page.keyboard.type(isFirst ? "1" : "3");
    await page.keyboard.press("Control+Enter");
    await left(page, 0);
    await page.context().clearCookies();
    await signInAs(page, crivo, "reviewer");
    return shown;
  };
  expect(await answerPair("Friday")).not.toContain("Reviewer 1");
  expect(await answerPair("can't say")).not.toContain("Reviewer 1");
  expect(await answerPair("Friday")).toContain("The reviewers differ");
  expect(await gold(pairs)).toMatchObject([{ value: "candidate", kind: "adjudication" }]);
  await page.goto(`/evaluators/${pairs}?tab=calibration`);
  await expect(page.getByRole("tabpanel")).toContainText("From the 1 of 1 gold label");
  await checkScreen(page, "calibration-pairs");
  await page.goto(`/review/${pairs}`);
  await page.getByRole("table", { name: "Items" }).getByRole("link").press("Enter");
  await expect(page.getByRole("button", { name: "Retract winner" })).toBeVisible();
});
