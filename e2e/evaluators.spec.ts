import type { Page } from "@playwright/test";
import { signInAs } from "./support/accounts.ts";
import { checkScreen } from "./support/check-screen.ts";
import { expect } from "./support/fixtures.ts";
import { test } from "./support/seed.ts";

const press = (page: Page, name: string) => page.getByRole("button", { name, exact: true }).click();

test("an evaluator is written from a template, tested, backfilled, and approved by a second person", async ({
  page,
  openBrowser,
  crivo,
  scenario,
}) => {
  test.slow();
  const name = `facts/${scenario.evaluator} #1`;
  scenario.answer = () =>
    JSON.stringify({ rationale: "<b>Friday</b> is in the order.", scores: { groundedness: "grounded" } });
  await scenario.send(12, { sources: ["The order arrives on Friday."] });
  const second = await openBrowser();
  await signInAs(page, crivo, "admin");
  await signInAs(second, crivo, "admin");
  const post = (by: Page, path: string, data = {}) =>
    by.request.post(`/api/v1/${path}`, { data, headers: { origin: crivo.url }, failOnStatusCode: true });
  const stored = () => crivo.api("GET", `evaluators/${encodeURIComponent(name)}`);

  await post(page, "config", { organization: { four_eyes: true } });
  try {
    await page.goto("/new-evaluator");
    await checkScreen(page, "evaluator-templates");
    await page.getByRole("button", { name: "Groundedness" }).click();
    await page.getByLabel("Name", { exact: true }).fill(name);
    await page.getByLabel("Provider").selectOption(scenario.definition.provider as string);
    await page.getByLabel("Model", { exact: true }).fill("stand-in");
    await press(page, "Filters");
    await page.getByLabel("Only these agents").fill(scenario.agent);
    await press(page, "Run test");
    await expect(page.getByText("<b>Friday</b> is in the order.")).toBeVisible();
    await expect(page.getByRole("region", { name: "Volume and cost" })).toContainText("Received12");
    await checkScreen(page, "evaluator-editor");

    const prompt = page.getByLabel("Prompt", { exact: true });
    const template = await prompt.inputValue();
    await prompt.fill(`${template} {{ ouput }}`);
    await press(page, "Save");
    await expect(page.getByRole("button", { name: "Save anyway" })).toBeVisible();
    await expect(page.getByText("No recent execution has {{ ouput }}").last()).toBeVisible();
    await prompt.fill(template);
    await press(page, "Save");

    await press(page, "Backfill");
    await page.getByRole("dialog").getByLabel("Agent", { exact: true }).selectOption(scenario.agent);
    await expect(page.getByRole("dialog")).toContainText("12 of 12 executions");
    await checkScreen(page, "backfill");
    await press(page, "Start backfill");
    await expect(page.getByRole("link", { name: "12 of 12 taken" })).toBeVisible({ timeout: 60_000 });

    await page.getByRole("tab", { name: "Versions" }).click();
    await press(page, "Review v1");
    await press(page, "Approve v1");
    await expect(page.getByText("It waits for a second person.")).toBeVisible();
    expect((await stored()).current_version).toBeNull();
    await second.goto(page.url());
    await press(second, "Review v1");
    await press(second, "Approve v1");
    await expect(second.getByText("Active", { exact: true })).toBeVisible();
    expect((await stored()).current_version.approvals).toMatchObject([{ self_approved: false }]);
  } finally {
    const { pending } = await (await post(page, "config", { organization: { four_eyes: false } })).json();
    await post(second, `change-requests/${pending[0].request_id}/approve`);
  }

  const rule = { evaluator: name, measure: "groundedness", when: "equals", threshold: "ungrounded", action: "block" };
  await crivo.api("POST", "config", { policies: [{ name, ...rule, agent: scenario.agent }] });
  await page.reload();
  await press(page, "Edit");
  await page.getByLabel("Task", { exact: true }).fill("Is every number in the answer supported?");
  await press(page, "Save");
  await expect(page.locator("ins", { hasText: "number" })).toBeVisible();
  await checkScreen(page, "evaluator");
  await press(page, "Review v2");
  await expect(page.getByRole("dialog")).toContainText("v1 to staging: Policy");
  await checkScreen(page, "evaluator-approval");
  await press(page, "Approve v2");

  await page.getByRole("button", { name: /^v1/ }).click();
  await press(page, "Go back to v1");
  await expect(page.getByRole("dialog")).toContainText("it would shut no gate");
  await page.getByRole("dialog").getByRole("button", { name: "Go back to v1" }).click();
  await expect(page.getByRole("dialog")).toHaveCount(0);
  const address = page.url();
  const [late] = await scenario.send(1);
  await page.goto(`/executions/${late}`);
  await press(page, "Evaluate");
  await page.getByRole("dialog").getByLabel("Evaluator").selectOption(name);
  await page.getByRole("dialog").getByRole("button", { name: "Evaluate" }).click();
  await expect(page).toHaveURL(/\/evaluations\/./);

  await page.goto(address);
  await press(page, "Pause");
  await press(page, "Pause evaluator");
  await page.getByRole("tab", { name: "History" }).click();
  await expect(page.getByRole("row").nth(1)).toContainText("Paused");
  await expect(page.getByRole("row").nth(2)).toContainText("Approved v1");
});
