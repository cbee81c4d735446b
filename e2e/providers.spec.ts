import { signInAs } from "./support/accounts.ts";
import { checkScreen } from "./support/check-screen.ts";
import { expect } from "./support/fixtures.ts";
import { followLink } from "./support/follow-link.ts";
import { test } from "./support/seed.ts";

test("work waits at a provider's budget, and each execution says why it was evaluated or not", async ({
  page,
  crivo,
  scenario,
}) => {
  const { provider } = scenario.definition;
  await crivo.api("POST", "config", {
    evaluators: [{ ...scenario.definition, sampling: { rate: 0, always: ["failure"], only: [scenario.agent] } }],
  });
  await signInAs(page, crivo, "admin");
  await page.goto("/settings/providers");
  await page.getByRole("button", { name: `Edit ${provider}` }).click();
  await page.getByLabel("Daily budget").fill("a little");
  await page.getByRole("button", { name: "Save provider" }).click();
  await expect(page.getByText(/Daily budget \(USD\): must be an amount/)).toBeVisible();
  await checkScreen(page, "provider-editor");
  await page.getByLabel("Daily budget").fill("0.001");
  await page.getByRole("button", { name: "Save provider" }).click();
  await expect(page.getByRole("row", { name: `${provider}` })).toContainText("$0.00 of $0.001");

  const [failed] = await scenario.send(2, { outcome: "failure", output: "<b>Sorry</b>" });
  const [passed] = await scenario.send(1);
  const { id } = await crivo.api("POST", "sweeps", { agent: scenario.agent });
  await expect.poll(async () => (await crivo.api("GET", `sweeps/${id}`)).providers_at_budget).toEqual([provider]);
  await page.reload();
  await expect(page.getByText(`${provider} has spent today's budget`)).toBeVisible();
  await checkScreen(page, "providers");

  await followLink(page.getByRole("link", { name: "Executions" }));
  await page.getByLabel("Agent", { exact: true }).selectOption(scenario.agent);
  await expect(page.getByText("1–3 of 3")).toBeVisible();
  await checkScreen(page, "executions");
  await followLink(page.getByRole("link", { name: passed }));
  const why = page.getByRole("region", { name: /^Why/ }).getByRole("listitem").filter({ hasText: scenario.evaluator });
  await expect(why).toContainText("is not below the rate, 0.");

  await page.goBack();
  await followLink(page.getByRole("link", { name: failed }));
  await expect(why).toContainText('The outcome "failure" is one that it always judges');
  await expect(page.getByRole("region", { name: "Evaluations" })).toContainText("solved 5");
  await expect(page.getByText("<b>Sorry</b>")).toBeVisible();
  await checkScreen(page, "execution");

  // The install is shared, and its other journeys expect no backlog.
  await page.goto("/settings/providers");
  await page.getByRole("button", { name: `Edit ${provider}` }).click();
  await page.getByLabel("Daily budget").clear();
  await page.getByRole("button", { name: "Save provider" }).click();
  await expect(page.getByRole("row", { name: `${provider}` })).toContainText("No limit");
  await scenario.evaluate();
});
