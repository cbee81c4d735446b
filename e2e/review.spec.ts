import type { Page } from "@playwright/test";
import { signInAs } from "./support/accounts.ts";
import { checkScreen } from "./support/check-screen.ts";
import { expect } from "./support/fixtures.ts";
import { test } from "./support/seed.ts";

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

test("two reviewers label by keyboard, and a third adjudicates", async ({ page, browser, crivo, scenario }) => {
  test.slow();
  const { evaluator } = scenario;
  const queue = `weekly ${scenario.agent}`;
  await scenario.send(8, { score: 1 });
  await scenario.send(12);
  await scenario.evaluate();
  const reviewers = await Promise.all(
    [1, 2].map(async () => (await browser.newContext({ baseURL: crivo.url })).newPage()),
  );
  await Promise.all([signInAs(page, crivo, "editor"), ...reviewers.map((one) => signInAs(one, crivo, "reviewer"))]);
  const press = (name: string) => page.getByRole("button", { name, exact: true }).click();
  const field = (name: string) => page.getByRole("dialog").getByLabel(name, { exact: true });

  await test.step("make a queue from existing evaluations", async () => {
    await page.getByRole("link", { name: "Review", exact: true }).click();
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
    await expect(page.getByRole("row", { name: /^solved/ })).toContainText("85%");
    await checkScreen(page, "review-queue");
  });

  await test.step("an evaluation's labels", async () => {
    await page.getByRole("table", { name: "Items" }).getByRole("link").first().click();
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
    await expect(page.getByRole("row", { name: id })).toContainText("tone rude");
    await checkScreen(page, "review-labels");
  });

  await Promise.all(reviewers.map((one) => one.context().close()));
});
