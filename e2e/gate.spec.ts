import { signInAs } from "./support/accounts.ts";
import { checkScreen } from "./support/check-screen.ts";
import { expect } from "./support/fixtures.ts";
import { scoreAsAsked, test } from "./support/seed.ts";

test("the gate's card takes a version from too few scores to a pass, and says what was left out", async ({
  page,
  crivo,
  scenario,
}) => {
  test.slow();
  const { agent, evaluator, definition } = scenario;
  const sampling = { rate: 0, always: ["failure"], only: [agent] };
  await crivo.api("POST", "config?approve=true", { evaluators: [{ ...definition, sampling }] });
  await scenario.addBlockPolicy();
  scenario.answer = () => ({ status: 401 });
  await scenario.send(41);
  const [, , loadTest] = await scenario.send(3, { outcome: "failure" });
  await scenario.evaluate();
  await crivo.api("POST", "evaluations/dismiss", {
    filter: { evaluator, execution_id: loadTest },
    reason: "A load test",
  });

  await signInAs(page, crivo, "editor");
  await page.goto(`/agents/${encodeURIComponent(agent)}`);
  const gate = page.getByRole("region", { name: "Promotion gate" });
  await expect(gate).toContainText(/has 0 of the 10 scores.*2 executions that must always be judged/);
  await checkScreen(page, "gate-lacks-scores");

  scenario.answer = scoreAsAsked;
  await gate.getByRole("button", { name: "Judge what is missing" }).click();
  await expect(gate).toContainText("Pass: v1 may go to staging");
  await expect(gate).toContainText(/With 95% confidence.*The judge is unchecked/);
  await expect(gate.getByRole("list", { name: "Not judged" })).toContainText("Someone dismissed 1 execution");
  expect((await crivo.api("GET", `evaluations?evaluator=${evaluator}&status=scored`)).total).toBe(10);
  await checkScreen(page, "gate-passes-with-a-dismissal");
});

test("resolving an alert as the judge's mistake labels its runs, but none that joined unseen", async ({
  page,
  crivo,
  scenario,
}) => {
  test.slow();
  await scenario.addBlockPolicy();
  await scenario.send(10);
  await scenario.send(1, { score: 1 });
  await scenario.evaluate();
  await signInAs(page, crivo, "editor");
  await page.goto(`/agents/${encodeURIComponent(scenario.agent)}`);
  const gate = page.getByRole("region", { name: "Promotion gate" });
  const dialog = page.getByRole("dialog");

  await gate.getByRole("button", { name: "Resolve" }).click();
  await dialog.getByLabel("The judge was wrong").check();
  await dialog.getByLabel("The right score").fill("1");
  await dialog.getByLabel("Reason").fill("The order was found.");
  await dialog.getByRole("button", { name: "Resolve alert" }).click();
  await expect(dialog).toContainText("The right score: is a breach too");
  await checkScreen(page, "resolve-judge-was-wrong");

  await scenario.send(1, { score: 1 });
  await scenario.evaluate();
  await dialog.getByLabel("The right score").fill("4");
  await dialog.getByRole("button", { name: "Resolve alert" }).click();
  await expect(dialog).toContainText(/with 2 breaches.*The alert now holds 2 breaches/);
  await dialog.getByRole("button", { name: "Resolve alert" }).click();
  await expect(gate).toContainText("Pass: v1 may go to staging");
  const labels = await crivo.api("GET", `labels?evaluator=${scenario.evaluator}&gold=true`);
  expect(labels.data).toMatchObject([{ value: 4 }, { value: 4 }]);
});
