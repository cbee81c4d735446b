import { randomUUID } from "node:crypto";
import { signInAs } from "./support/accounts.ts";
import { checkScreen } from "./support/check-screen.ts";
import { expect } from "./support/fixtures.ts";
import { followLink } from "./support/follow-link.ts";
import { test } from "./support/seed.ts";

test("a rollout is refused, started, advanced, stopped by harm, and another rolled back by hand", async ({
  page,
  crivo,
}) => {
  test.slow();
  const tag = randomUUID().slice(0, 4);
  const [agent, evaluator] = [`refunds/eu 5% #${tag}`, `conduct-${tag}`];
  const forbid = (name: string, tool: string) => ({ name, type: "forbidden_tools", tools: [tool] });
  const rules = [forbid("solved", "give_up"), forbid("safe", "delete")];
  await crivo.api("POST", "config?approve=true", {
    agents: [{ name: agent, owner: "Support", risk: "medium" }],
    evaluators: [{ name: evaluator, kind: "rule", task: "Sound?", sampling: { rate: 1, only: [agent] }, rules }],
    policies: [
      { name: evaluator, evaluator, agent, measure: "safe", when: "equals", threshold: false, action: "block" },
    ],
  });
  const run = (version: string, more = {}) => ({
    id: randomUUID(),
    agent,
    version,
    input: "Refund?",
    output: "Done.",
    tool_calls: [],
    ...more,
  });
  const live = (version: string, more = {}) => run(version, { environment: "staging", ...more });
  async function judge(count: number, make: () => object[]) {
    await crivo.api("POST", "executions", { executions: Array.from({ length: count }, make).flat() });
    const { id } = await crivo.api("POST", "sweeps", { agent });
    const status = async () => (await crivo.api("GET", `sweeps/${id}`)).status;
    await expect.poll(status, { timeout: 120_000, intervals: [250] }).toBe("done");
  }
  await judge(1, () => [run("unproven")]);
  await judge(10, () => [run("v1"), run("v2"), run("v3")]);
  await crivo.api("POST", "promotions", { agent, version: "v1", to: "staging" });
  await signInAs(page, crivo, "admin");
  const dialog = page.getByRole("dialog");
  const button = (name: string) => page.getByRole("button", { name, exact: true });
  const steps = page.getByRole("list", { name: "Steps" });

  await page.goto(`/agents/${encodeURIComponent(agent)}?version=unproven&to=staging`);
  await followLink(page.getByRole("link", { name: "Roll out" }));
  await page.getByLabel(`solved of ${evaluator}`).check();
  await page.getByLabel("Margin, in points").fill("40");
  await page.getByLabel("Canary shares").fill("50, 10");
  await button("Start rollout").click();
  await expect(page.getByText("must be growing numbers")).toBeVisible();
  await page.getByLabel("Canary shares").fill("50");
  await button("Start rollout").click();
  await expect(page.getByText("Inconclusive").first()).toBeVisible();
  await checkScreen(page, "rollout-new");
  await page.getByLabel("Candidate", { exact: true }).selectOption("v2");
  await expect(page.getByText("Inconclusive")).toHaveCount(0);
  await button("Start rollout").click();
  await expect(page.getByRole("region", { name: "Why it holds" })).toContainText("This step has 0 pairs");
  await expect(button("Advance")).toBeDisabled();

  await judge(40, () => {
    const stable = live("v1");
    return [stable, live("v2", { shadow_of: stable.id })];
  });
  await expect(page.getByRole("img", { name: /Difference in solved.*after 40 pairs/ })).toBeVisible({
    timeout: 30_000,
  });
  await expect(button("Advance")).toBeEnabled();
  await checkScreen(page, "rollout-cleared");
  await button("Advance").click();
  await dialog.getByRole("button", { name: "Advance" }).click();
  await expect(steps.locator("[aria-current=step]")).toContainText("Canary at 50%");

  await judge(40, () => [live("v1"), live("v2", { tool_calls: [{ name: "give_up" }] })]);
  await expect(page.getByRole("link", { name: "See the alert" })).toBeVisible({ timeout: 30_000 });
  await expect(steps).toContainText(/Passed.*Stopped.*Not reached/);
  await checkScreen(page, "rollout-harm");
  await followLink(page.getByRole("link", { name: "40 scores" }).first());
  await expect(page.getByRole("table").getByRole("row")).toHaveCount(1 + 40);
  await page.goBack();
  await followLink(page.getByRole("link", { name: "See the alert" }));
  await expect(page.getByText("the margin is -40")).toBeVisible();
  await checkScreen(page, "rollout-alert");
  await button("Resolve").click();
  await expect(dialog).toContainText("keeps the version out of every environment");
  await dialog.getByLabel("Reason").fill("A tool was down.");
  await button("Resolve alert").click();
  await expect(dialog).toHaveCount(0);
  expect(
    (await crivo.api("GET", `gate/preview?agent=${encodeURIComponent(agent)}&version=v2&to=staging`)).reasons,
  ).toMatchObject([{ code: "prior_harm" }]);
  await followLink(page.getByRole("link", { name: "See the rollout" }));

  await crivo.api("POST", "rollouts", {
    agent,
    version: "v3",
    to: "staging",
    metrics: [{ evaluator, measure: "solved" }],
  });
  await followLink(page.getByRole("region", { name: "Details" }).getByRole("link", { name: agent }));
  await expect(page.getByText("Rolling out v3 to staging")).toBeVisible();
  await followLink(page.getByRole("link", { name: "See the rollout" }).first());
  await button("Stop and roll back").click();
  await dialog.getByLabel("Reason").fill("Its prompt is not final.");
  await button("Stop rollout").click();
  await expect(page.getByText("this rollout gives v3 no traffic")).toBeVisible();
  await page.goto(`/rollouts?agent=${encodeURIComponent(agent)}`);
  await expect(page.getByRole("row")).toHaveText([/Status/, /v3 to staging.*Manual/, /v2 to staging.*Harm/]);
  await checkScreen(page, "rollouts");
});

test("a rollout on the truth waits until its judge is measured", async ({ page, crivo, scenario }) => {
  const { agent, evaluator, definition } = scenario;
  const measures = [
    { name: "solved", type: "integer", min: 1, max: 5, passing: [4, 5] },
    { name: "polite", type: "boolean" },
  ];
  scenario.answer = ({ prompt }) =>
    JSON.stringify({ rationale: "As asked.", scores: { solved: prompt.includes("worth 3") ? 3 : 5, polite: true } });
  await crivo.api("POST", "config?approve=true", { evaluators: [{ ...definition, measures }] });
  await scenario.addBlockPolicy();
  const [good, bad] = [await scenario.send(30), await scenario.send(30, { score: 3 })];
  await scenario.send(10, { version: "v2" });
  await scenario.evaluate();
  await crivo.api("POST", "promotions", { agent, version: "v1", to: "staging" });
  await signInAs(page, crivo, "admin");

  await page.goto(`/rollouts/new?agent=${encodeURIComponent(agent)}&version=v2&to=staging`);
  await page.getByLabel("Begin in shadow").uncheck();
  await page.getByLabel(`solved of ${evaluator}`).check();
  await page.getByLabel("What counts").selectOption("truth");
  await page.getByLabel(`polite of ${evaluator}`).check();
  await checkScreen(page, "rollout-new-truth");
  await page.getByRole("button", { name: "Start rollout" }).click();
  const holds = page.getByRole("region", { name: "Why it holds" });
  await expect(holds).toContainText("The judge is unmeasured");
  await expect(page.getByRole("heading", { name: /^polite of.*as judged$/ })).toBeVisible();

  const label = (value: number) => (execution_id: string) => ({
    execution_id,
    evaluator,
    measure: "solved",
    value,
    selection: "by_class",
  });
  await crivo.api("POST", "labels", { labels: [...good.map(label(5)), ...bad.map(label(3))] });
  for (const version of ["v1", "v2"]) await scenario.send(10, { version, environment: "staging" });
  await scenario.evaluate();
  await page.reload();
  await expect(page.getByText("Margin in the judge's scores")).toBeVisible();
  await expect(holds).not.toContainText("The judge is unmeasured");
  await checkScreen(page, "rollout-truth");
});
