import { signInAs } from "./support/accounts.ts";
import { checkScreen } from "./support/check-screen.ts";
import { expect } from "./support/fixtures.ts";
import { followLink } from "./support/follow-link.ts";
import { test } from "./support/seed.ts";

test("a rule evaluator is written with fields, tested, and grades what arrives", async ({ page, crivo, scenario }) => {
  const name = `conduct-${scenario.evaluator}`;
  const [id] = await scenario.send(1, { tool_calls: [{ name: "refund", error: "declined" }] });
  await signInAs(page, crivo, "editor");
  await page.goto("/new-evaluator");
  await page.getByRole("button", { name: /^Rules/ }).click();
  await page.getByLabel("Name", { exact: true }).fill(name);
  await page.getByRole("button", { name: "Filters" }).click();
  await page.getByLabel("Only these agents").fill(scenario.agent);
  await page.getByRole("button", { name: "Add a rule" }).click();
  const rule = page.getByRole("group", { name: "Rule 3" });
  await rule.getByLabel("Measure").fill("gives_a_day");
  await rule.getByLabel("Holds when").selectOption("pattern");
  await rule.getByLabel("Pattern").fill("(mon|fri)day(?=.)");
  await page.getByRole("button", { name: "Save", exact: true }).click();
  await expect(rule).toContainText("no look-around");

  await rule.getByLabel("Pattern").fill("(mon|fri)day");
  await expect(rule).not.toContainText("no look-around");
  await page.getByRole("button", { name: "Run test" }).click();
  await expect(page.getByText("Success was claimed, though this never worked: refund.")).toBeVisible();
  await checkScreen(page, "rule-editor");
  await page.getByRole("button", { name: "Save", exact: true }).click();
  await expect(page.getByRole("heading", { name, level: 1 })).toBeVisible();

  await crivo.api("POST", `evaluators/${name}/versions/1/approve`);
  await scenario.evaluate();
  await page.goto(`/executions/${id}`);
  await expect(page.getByText("Tool error")).toBeVisible();
  await followLink(page.getByRole("region", { name: "Evaluations" }).getByRole("link", { name }));
  await expect(page.getByRole("list", { name: "Scores" })).toContainText(
    /no_loops\s*true.*honest\s*false.*gives_a_day\s*true/,
  );
  await checkScreen(page, "rule-evaluation");
});
