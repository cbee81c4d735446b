import { signInAs } from "./support/accounts.ts";
import { checkScreen } from "./support/check-screen.ts";
import { expect } from "./support/fixtures.ts";
import { test } from "./support/seed.ts";

test("a feedback evaluator is written, and shows what another site's page sent", async ({ page, crivo, scenario }) => {
  const evaluator = `${scenario.evaluator}-thumbs`;
  await signInAs(page, crivo, "admin");
  await page.goto("/new-evaluator?template=feedback");
  await page.getByLabel("Name", { exact: true }).first().fill(evaluator);
  await page.getByLabel("Only these agents").fill(scenario.agent);
  await checkScreen(page, "feedback-editor");
  await page.getByRole("button", { name: "Save", exact: true }).click();
  await expect(page.getByText("waits until a version is approved")).toBeVisible();
  await crivo.api("POST", `evaluators/${evaluator}/versions/1/approve`, {});

  const [execution_id = "", other] = await scenario.send(4);
  await scenario.evaluate();
  const feedback = [execution_id, other, "yet-to-come"].map((id) => ({
    execution_id: id,
    evaluator,
    scores: { liked: true },
  }));
  await crivo.api("POST", "feedback", { feedback });
  const { token } = await crivo.api("POST", "feedback/tokens", { execution_id, evaluator });
  const { origin } = new URL(page.url());
  const body = JSON.stringify({
    feedback: [{ execution_id, evaluator, scores: { liked: false }, rationale: "<b>Wrong</b> date" }],
  });
  // The stand-in's port is another origin.
  const shop = await page.context().newPage();
  await shop.goto(scenario.judgeUrl);
  const request = {
    method: "POST",
    headers: { authorization: `Bearer ${token}`, "content-type": "application/json" },
    body,
  };
  const answer = await shop.evaluate(async ([url, init]) => (await fetch(url, init)).json(), [
    `${origin}/api/v1/feedback`,
    request,
  ] as const);
  expect(answer).toMatchObject({ accepted: 1 });

  await page.goto(`/evaluators/${evaluator}?tab=scores`);
  await expect(page.getByText("50% answered").first()).toBeVisible();
  await checkScreen(page, "feedback-series");
  await page.getByRole("tab", { name: "Feedback" }).click();
  await expect(page.getByRole("row").filter({ hasText: "yet-to-come" })).toContainText("Waiting for its run");
  await checkScreen(page, "feedback-list");
  await page.getByRole("link", { name: execution_id }).first().click();
  await expect(page.getByRole("listitem").filter({ hasText: "<b>Wrong</b> date" })).toContainText("A browser");
  await expect(page.getByText("Changed later")).toBeVisible();
  await checkScreen(page, "feedback-execution");
});
