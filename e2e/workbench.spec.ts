import { signInAs } from "./support/accounts.ts";
import { checkScreen } from "./support/check-screen.ts";
import { expect } from "./support/fixtures.ts";
import { scoreAsAsked, test } from "./support/seed.ts";

test("a prompt is tried beside the current one, its flips are labelled by keyboard, and it is saved and discarded", async ({
  page,
  crivo,
  scenario,
}) => {
  const { evaluator } = scenario;
  const press = (name: string) => page.getByRole("button", { name, exact: true }).click();
  scenario.answer = async (request) => {
    const { prompt } = request;
    if (!prompt.includes("Be strict")) return scoreAsAsked(request);
    if (prompt.includes("(worth 2)")) return "It is hard to say.";
    const solved = prompt.includes("(worth 4)") ? 2 : 5;
    return JSON.stringify({ rationale: "<b>Friday</b> is a guess.", scores: { solved, polite: true, tone: "warm" } });
  };
  const fine = await scenario.send(26);
  const [known] = await scenario.send(3, { score: 4 });
  await scenario.send(1, { score: 2 });
  await scenario.evaluate();
  const label = (execution_id: unknown, value: number) => ({ execution_id, evaluator, measure: "solved", value });
  await crivo.api("POST", "labels", { labels: [...fine.slice(-6).map((id) => label(id, 5)), label(known, 2)] });

  await signInAs(page, crivo, "editor");
  await page.goto(`/evaluators/${evaluator}`);
  await page.getByRole("link", { name: "Workbench" }).click();
  await press("Pin runs");
  await press("Pin");
  await press("Try a variant");
  await page.getByLabel("Prompt", { exact: true }).fill("Be strict. {{ input }} {{ output }}");
  await expect(page.getByText("Variant A: 30 judgments")).toBeVisible();
  await checkScreen(page, "workbench-variant");
  await press("Try it");
  const summary = page.getByRole("table", { name: "Variants" }).locator("tbody tr").nth(1);
  await expect(summary).toContainText("29 scored 1 error", { timeout: 60_000 });
  await expect(summary).toContainText("3 of 29");

  await page.keyboard.press("j");
  await expect(page.getByRole("list", { name: "Rationales" })).toContainText("<b>Friday</b> is a guess.");
  await checkScreen(page, "workbench");
  await page.keyboard.press("l");
  const rows = page.getByRole("table", { name: "Verdicts" }).locator("tbody tr");
  for (const left of [2, 1]) {
    await expect(rows).toHaveCount(left);
    await expect(page.getByRole("button", { name: "2", exact: true })).toBeVisible();
    await page.keyboard.press("2");
  }
  await expect(summary).toContainText("3 fixed, 0 broken");

  await press("Actions for Variant A");
  await page.getByRole("menuitem", { name: "Save as a draft" }).click();
  await press("Save draft");
  await page.getByRole("link", { name: "Saved as v2" }).click();
  // The judge answers no more, so that the draft's backfill stays queued.
  const answering = Promise.withResolvers<string>();
  scenario.answer = () => answering.promise;
  await crivo.api("POST", "backfills", { evaluator, evaluator_version: 2 });
  await page.getByRole("tab", { name: "Backfills" }).click();
  await press("Cancel backfill");
  await press("Stop it");
  await expect(page.getByRole("table", { name: "Backfills" })).toContainText("Cancelled");
  answering.resolve("");
  await page.getByRole("tab", { name: "Versions" }).click();
  await press("Discard");
  await press("Discard draft");
  await expect(page.getByRole("region", { name: "All versions" })).toContainText("v2Discarded");
  await page.goto(`/evaluators/${evaluator}?tab=calibration&evaluator_version=2`);
  await expect(page.getByText("Left out: 9 labels on runs, cases or conversations that a prompt")).toBeVisible();
});
