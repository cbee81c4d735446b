import { signInAs } from "./support/accounts.ts";
import { checkScreen } from "./support/check-screen.ts";
import { expect } from "./support/fixtures.ts";
import { followLink } from "./support/follow-link.ts";
import { test } from "./support/seed.ts";

test("an editor reads a draft and approves it", async ({ page, crivo, scenario }) => {
  await crivo.api("POST", "config", { evaluators: [{ ...scenario.definition, prompt: "Be strict. {{ output }}" }] });
  await signInAs(page, crivo, "editor");
  await page.goto("/inventory");
  const row = page.getByRole("table", { name: "Evaluators" }).getByRole("row", { name: scenario.evaluator });
  await expect(row).toContainText("Support quality");
  await checkScreen(page, "inventory");

  await row.getByRole("button", { name: "Review v2" }).click();
  await expect(page.getByRole("dialog")).toContainText("Be strict.");
  await checkScreen(page, "inventory-approval");
  await page.getByRole("button", { name: "Approve v2" }).click();
  await expect(row.getByRole("button", { name: "Review" })).toHaveCount(0);
  await expect(row).toContainText("v2");
});

test("the policy editor follows the measure's type, names the field at fault and replaces nothing unasked", async ({
  page,
  crivo,
  scenario,
}) => {
  const name = `${scenario.evaluator} floor`;
  await scenario.send(10);
  await scenario.evaluate();
  await signInAs(page, crivo, "editor");
  await page.goto("/policies");
  await page.getByRole("button", { name: "New policy" }).click();
  const editor = page.getByRole("dialog");
  await editor.getByLabel("Name", { exact: true }).fill(name);
  await editor.getByLabel("Evaluator").selectOption(scenario.evaluator);
  await editor.getByLabel("Measure").selectOption("polite");
  await expect(editor.getByLabel("Comparison").getByRole("option")).toHaveText(["is", "is not"]);
  await editor.getByLabel("Measure").selectOption("tone");
  await expect(editor.getByLabel("Threshold").getByRole("option")).toHaveText(["rude", "flat", "warm"]);
  await editor.getByLabel("Measure").selectOption("solved");
  await editor.getByLabel("Threshold").fill("9");
  await editor.getByLabel("Action").selectOption("block");
  await expect(editor).toContainText("stops promotion, not answers");
  await editor.getByRole("button", { name: "Save policy" }).click();
  await expect(editor.getByLabel("Threshold")).toHaveAccessibleDescription(/from 1 to 5/);
  await checkScreen(page, "policy-editor");

  await editor.getByLabel("Threshold").fill("2");
  await expect(editor.getByLabel("Basis")).toHaveValue("judged");
  await expect(editor).toContainText("This judge is not measured yet");
  await expect(editor.getByRole("table", { name: "Forecast" })).toContainText("10% bad runs");
  await expect(editor.getByRole("listitem").first()).toContainText("puts the rate between");
  await editor.getByRole("table", { name: "Forecast" }).scrollIntoViewIfNeeded();
  await checkScreen(page, "policy-forecast");
  await editor.getByLabel("Limit").fill("0");
  await editor.getByRole("button", { name: "Save policy" }).click();
  await expect(editor.getByLabel("Limit")).toHaveAccessibleDescription(/no sample can show a rate of 0/);
  await editor.getByLabel("Limit").fill("0.1");
  await expect(editor).toContainText("This policy could never pass a version");
  await editor.getByRole("button", { name: "Save policy" }).click();
  await expect(page.getByRole("region", { name: "Notifications" })).toContainText("could never pass a version");
  const row = page.getByRole("row", { name });
  await expect(row).toContainText("solved is below 2");
  await checkScreen(page, "policies");
  await page.getByRole("button", { name: "Dismiss notification" }).last().click();

  await page.getByRole("button", { name: "New policy" }).click();
  await editor.getByLabel("Name", { exact: true }).fill(name);
  await editor.getByRole("button", { name: "Save policy" }).click();
  await expect(editor.getByLabel("Name", { exact: true })).toHaveAccessibleDescription(/already/);
  await page.keyboard.press("Escape");

  await row.getByRole("button", { name: "Edit" }).click();
  await editor.getByLabel("Enabled").uncheck();
  await editor.getByRole("button", { name: "Save policy" }).click();
  await expect(row).toContainText("Disabled");
  await expect(row).toContainText("in more than 0.1% of runs as judged, with 95% confidence");
});

test("a blocked version is promoted once its alert is resolved, and the one before can come back", async ({
  page,
  crivo,
  scenario,
}) => {
  await scenario.addBlockPolicy();
  await scenario.send(10);
  await scenario.evaluate();
  await crivo.api("POST", "promotions", { agent: scenario.agent, version: "v1", to: "staging" });
  await scenario.send(10, { version: "v2" });
  await scenario.send(2, { version: "v2", score: 1 });
  await signInAs(page, crivo, "editor");
  await page.goto("/inventory");
  await followLink(page.getByRole("table", { name: "Agents" }).getByRole("link", { name: scenario.agent }));

  const gate = page.getByRole("region", { name: "Promotion gate" });
  await expect(gate).toContainText("Inconclusive: v2 may not go to staging");
  await page.getByRole("button", { name: "Evaluate now" }).click();
  await expect(gate).toContainText("Fail: v2 may not go to staging");
  await expect(gate.getByRole("button", { name: "Promote" })).toBeDisabled();
  await checkScreen(page, "agent-blocked");

  await followLink(gate.getByRole("link", { name: "See the breaches" }));
  await expect(page.getByText("1–2 of 2")).toBeVisible();
  await page.goBack();
  await gate.getByRole("button", { name: "Resolve" }).click();
  await page.getByRole("button", { name: "Resolve alert" }).click();
  await expect(page.getByLabel("Reason", { exact: true })).toHaveAttribute("aria-invalid", "true");
  await page.getByLabel("Reason", { exact: true }).fill("The judge misread both answers.");
  await page.getByRole("button", { name: "Resolve alert" }).click();
  await expect(gate).toContainText("Pass: v2 may go to staging");

  await gate.getByRole("button", { name: "Promote" }).click();
  await page.getByRole("dialog").getByRole("button", { name: "Promote" }).click();
  const staging = page.getByRole("list", { name: "Environments" }).getByRole("listitem").filter({ hasText: "staging" });
  await expect(staging).toContainText("v2");
  await checkScreen(page, "agent");

  await staging.getByRole("button", { name: "Roll back" }).click();
  await page.getByLabel("Reason", { exact: true }).fill("Latency doubled.");
  await page.getByRole("dialog").getByRole("button", { name: "Roll back" }).click();
  await expect(staging).toContainText("v1");
  await expect(page.getByRole("table", { name: "Moves" })).toContainText("Latency doubled.");
});

test("a viewer sees the verdict and none of the controls", async ({ page, crivo, scenario }) => {
  await scenario.addBlockPolicy();
  await scenario.send(1, { score: 1 });
  await scenario.evaluate();
  await crivo.api("POST", "gate/checks", { agent: scenario.agent, version: "v1", to: "staging" }).catch(() => {});
  await signInAs(page, crivo, "viewer");
  await page.goto(`/agents/${encodeURIComponent(scenario.agent)}`);
  await expect(page.getByRole("region", { name: "Promotion gate" })).toContainText("Fail: v1 may not go to staging");
  await expect(page.getByRole("button", { name: /Promote|Resolve|Evaluate now|Roll back/ })).toHaveCount(0);
  await page.goto("/policies");
  await expect(page.getByRole("row", { name: scenario.evaluator })).toBeVisible();
  await expect(page.getByRole("button", { name: /New policy|Edit/ })).toHaveCount(0);
});
