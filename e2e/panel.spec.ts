import { signInAs } from "./support/accounts.ts";
import { checkScreen } from "./support/check-screen.ts";
import { expect } from "./support/fixtures.ts";
import { test } from "./support/seed.ts";

test("a judge gains a panel, whose split vote is found and read member by member", async ({
  page,
  crivo,
  scenario,
}) => {
  const press = (name: string) => page.getByRole("button", { name, exact: true }).click();
  scenario.answer = ({ body: { model } }) =>
    JSON.stringify({
      rationale: model === "strict" ? "It never says <b>sorry</b> for the delay." : "The reply is courteous.",
      scores: { solved: 4, polite: model !== "strict", tone: "warm" },
      confidence: 0.9,
    });
  await scenario.send(1);
  await signInAs(page, crivo, "admin");
  await page.goto(`/evaluators/${scenario.evaluator}`);
  await press("Edit");
  await press("Add a member");
  await page.getByLabel("Member 2's model").fill("strict");
  await press("Add a member");
  await page.getByLabel("Member 3's model").fill("strict");
  await press("Save");
  await expect(page.getByText("repeats an earlier member").first()).toBeVisible();
  await page.getByLabel("Member 3's model").fill("lenient");
  await press("Run test");
  const votes = page.getByRole("list", { name: "Votes" }).getByRole("listitem");
  await expect(votes.nth(1)).toContainText("It never says <b>sorry</b>");
  await checkScreen(page, "panel-editor");
  await press("Save");
  await expect(page.getByText("These vote with it on every run")).toBeVisible();

  await crivo.api("POST", `evaluators/${scenario.evaluator}/versions/2/approve`, {});
  await scenario.evaluate();
  await page.goto(`/evaluations?evaluator=${scenario.evaluator}&split=true`);
  await page.getByRole("row").filter({ hasText: "Split vote" }).getByRole("link").first().click();
  await expect(votes).toContainText(["polite true", "polite false", "polite true"]);
  await checkScreen(page, "panel-evaluation");
});
