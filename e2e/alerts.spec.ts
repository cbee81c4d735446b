import { signInAs } from "./support/accounts.ts";
import { checkScreen } from "./support/check-screen.ts";
import { expect } from "./support/fixtures.ts";
import { followLink } from "./support/follow-link.ts";
import { scoreAsAsked, test } from "./support/seed.ts";

test("a windowed policy is previewed, its alert is answered, and errors are retried in bulk", async ({
  page,
  crivo,
  scenario,
}) => {
  test.slow();
  await scenario.send(9);
  await scenario.send(3, { score: 1 });
  await scenario.send(4, { version: "v2" });
  await scenario.evaluate();
  await signInAs(page, crivo, "editor");
  const dialog = page.getByRole("dialog");
  const button = (name: string) => page.getByRole("button", { name, exact: true });

  const name = `${scenario.evaluator} window`;
  await page.goto("/policies");
  await button("New policy").click();
  await dialog.getByLabel("Name", { exact: true }).fill(name);
  await dialog.getByLabel("Evaluator").selectOption(scenario.evaluator);
  await dialog.getByLabel("Threshold").fill("2");
  await dialog.getByLabel("Action").selectOption("block");
  await dialog.getByLabel("Tested on").selectOption("each");
  await expect(dialog).toContainText("A risk limit is advised");
  await dialog.getByLabel("Tested on").selectOption("window");
  await expect(dialog).toContainText("the window lacks 188");
  await dialog.getByLabel("Share").fill("20");
  await dialog.getByLabel("Window").fill("10");
  await expect(dialog.getByRole("listitem").first()).toContainText(/now at 30%.*Blocks promotion to staging/);
  await checkScreen(page, "policy-preview");
  await button("Save policy").click();
  await button(`Revisions of ${name}`).click();
  await expect(dialog).toContainText("solved is below 2 in over 20% of the last 10 evaluations");

  scenario.answer = async (request) =>
    request.prompt.includes("(worth 4)")
      ? { status: 400 }
      : { text: String(await scoreAsAsked(request)), model: "successor" };
  await scenario.send(1, { version: "v2" });
  await scenario.send(3, { version: "v2", score: 4 });
  await scenario.evaluate();
  await page.goto("/alerts?status=open");
  await page.getByLabel("Evaluator").selectOption(scenario.evaluator);
  await expect(page.getByRole("row")).toHaveCount(3);
  await expect(page.getByRole("row", { name: "A new model" })).toContainText("stand-in → successor");
  await checkScreen(page, "alerts");

  await followLink(page.getByRole("link", { name: "Breaches of solved" }));
  await expect(page.getByRole("table", { name: "Breaches" }).getByRole("row")).toHaveCount(4);
  await button("Acknowledge").click();
  await button("Acknowledge alert").click();
  const history = page.getByRole("region", { name: "History" });
  await expect(history).toContainText("Acknowledged by Test editor");
  await checkScreen(page, "alert");
  await button("Resolve").click();
  await dialog.getByLabel("Reason").fill("The judge misread all three.");
  await button("Resolve alert").click();
  await expect(history).toContainText(/Resolved by Test editor.*The judge misread all three/);
  await page.goBack();
  await expect(page.getByRole("row")).toHaveCount(2);
  await followLink(page.getByRole("link", { name: "A new model" }));
  await expect(page.getByRole("region", { name: "Details" })).toContainText(/stand-in.*successor/);

  scenario.answer = scoreAsAsked;
  await page.goto(`/evaluations?evaluator=${scenario.evaluator}`);
  await page.getByRole("row", { name: "Error" }).first().getByRole("checkbox").check();
  await expect(button("Dismiss 1")).toBeEnabled();
  await button("Select all 20 that match").click();
  await button("More filters").click();
  await expect(button("Retry 3")).toBeEnabled();
  await checkScreen(page, "evaluations-selected");
  await button("Retry 3").click();
  await button("Retry evaluations").click();
  await expect(page.getByText("Retrying 3 evaluations.").first()).toBeVisible();
  const scored = `evaluations/count?evaluator=${scenario.evaluator}&status=scored`;
  await expect.poll(async () => (await crivo.api("GET", scored)).total, { timeout: 30_000 }).toBe(20);
  await button("Scores").click();
  await expect(page.getByRole("row").nth(1)).toContainText("solved 1");
});

test("a bound's alerts say so, and are resolved together once their prompt is withdrawn", async ({
  page,
  crivo,
  scenario,
}) => {
  const { evaluator, definition } = scenario;
  const risk = { at_most: "20%", basis: "judged" };
  const rule = { evaluator, measure: "solved", when: "below", threshold: 2, action: "block", risk };
  await crivo.api("POST", "config", { policies: [{ name: "rarely-unsolved", ...rule }] });
  await scenario.send(8, { score: 1 });
  await scenario.send(8, { score: 1, version: "v2" });
  await scenario.evaluate();
  await crivo.api("POST", "config?approve=true", { evaluators: [{ ...definition, prompt: "Answer: {{ output }}" }] });
  await signInAs(page, crivo, "editor");

  await page.goto("/alerts?status=open");
  await expect(page.getByText("2 open alerts rest only on withdrawn")).toBeVisible();
  await expect(page.getByRole("row").nth(1)).toContainText("of runs; the limit is 20%");
  await checkScreen(page, "alerts-withdrawn");
  await followLink(page.getByRole("link", { name: "Breaches of solved over the limit" }).first());
  await expect(page.getByText(/at least \d+% of v\d's runs. The limit is 20%/)).toBeVisible();
  await checkScreen(page, "alert-on-bound");
  await page.goBack();
  await page.getByRole("button", { name: "Resolve together" }).click();
  await page.getByRole("dialog").getByLabel("Reason").fill("The prompt misread them.");
  await checkScreen(page, "alerts-resolve-together");
  await page.getByRole("button", { name: "Resolve 2 alerts" }).click();
  await expect(page.getByText("No open alerts")).toBeVisible();
});
