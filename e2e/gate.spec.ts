import { signInAs } from "./support/accounts.ts";
import { checkScreen } from "./support/check-screen.ts";
import { expect } from "./support/fixtures.ts";
import { followLink } from "./support/follow-link.ts";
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

test("a reviewer takes a version from unproven to a pass using only what the gate's card offers", async ({
  page,
  crivo,
  scenario,
}) => {
  test.slow();
  const { agent, evaluator, definition } = scenario;
  const rule = { evaluator, agent, measure: "solved", when: "below", threshold: 2, action: "block" };
  await crivo.api("POST", "config", { policies: [{ name: "rarely-unsolved", ...rule, risk: { at_most: "20%" } }] });

  // People measured the judge on v0: it catches every bad run, and flags about an eighth of the good ones.
  const bad = await scenario.send(30, { version: "v0", score: 1 });
  const good = [
    ...(await scenario.send(26, { version: "v0" })),
    ...(await scenario.send(4, { version: "v0", score: 1 })),
  ];
  await scenario.evaluate();
  const labels = [...bad, ...good].map((id) => ({
    execution_id: id,
    evaluator,
    measure: "solved",
    value: bad.includes(id) ? 1 : 5,
    selection: "by_class",
  }));
  await crivo.api("POST", "labels", { labels });

  // Every run of v1 is good. The ids are fixed, and with them the sample and its false alarms.
  await crivo.api("POST", "config?approve=true", {
    evaluators: [{ ...definition, sampling: { rate: 0.2, only: [agent] } }],
  });
  const executions = Array.from({ length: 200 }, (_, index) => ({
    id: `order-${index}`,
    agent,
    version: "v1",
    input: `Where is order ${index}? (worth ${index % 8 ? 5 : 1})`,
    output: "It arrives on Friday.",
  }));
  await crivo.api("POST", "executions", { executions });
  await scenario.evaluate();

  await signInAs(page, crivo, "reviewer");
  await page.goto(`/agents/${encodeURIComponent(agent)}`);
  const gate = page.getByRole("region", { name: "Promotion gate" });
  await expect(gate).toContainText("Inconclusive: v1 may not go to staging");
  await expect(gate.getByText(/With 95% confidence/)).toHaveCount(1);
  await expect(gate.getByRole("img", { name: /bounds of rarely-unsolved/ })).toBeVisible();
  await expect(gate).not.toContainText("needed");
  await checkScreen(page, "gate-plans");

  await gate.getByRole("button", { name: "Judge what is missing" }).click();
  await expect(page.getByText("The sweep is done.")).toBeVisible({ timeout: 60_000 });
  await expect(gate.getByRole("button", { name: "Judge what is missing" })).toHaveCount(0);
  await gate.getByRole("button", { name: "Review the runs" }).click();

  const bounds = page.getByRole("region", { name: "rarely-unsolved" });
  const statement = bounds.getByText(/With 95% confidence/);
  const run = page.getByRole("region", { name: "Run", exact: true });
  await expect(run).toBeVisible();
  await expect(page.getByRole("main")).not.toContainText(/flag/i);
  await checkScreen(page, "review-for-a-gate");
  const statements = new Set<string>();
  while ((await statement.innerText()).includes("% to ")) {
    const [shown = "", order] = /order (\d+)\?/.exec(await run.innerText()) ?? [];
    expect(Number(order) % 8, "only flagged runs come").toBe(0);
    statements.add(await statement.innerText());
    for (const digit of ["5", "1", "3"]) await page.keyboard.press(digit);
    await Promise.all([page.waitForResponse(/gate\/preview/), page.getByRole("button", { name: "Submit" }).click()]);
    await expect(run).not.toContainText(shown);
  }
  expect(statements.size, "the bounds move as the labels come").toBeGreaterThan(3);
  await expect(bounds).toContainText("The bounds have decided");
  await followLink(bounds.getByRole("link", { name: "Back to the gate" }));

  await expect(gate).toContainText("Pass: v1 may go to staging");
  await expect(gate).toContainText(/in at most .* of v1's runs\. The limit is 20%.*errs on this version as it did/);
  await expect(gate).not.toContainText("unchecked");
  await checkScreen(page, "gate-passes-on-bounds");
});

test("a risk policy's card names the judge's error and offers to judge again", async ({ page, crivo, scenario }) => {
  const { agent, evaluator } = scenario;
  const rule = { evaluator, agent, measure: "solved", when: "below", threshold: 2, action: "block" };
  const risk = { at_most: "50%", basis: "judged" };
  await crivo.api("POST", "config", { policies: [{ name: "seldom-unsolved", ...rule, risk }] });
  scenario.answer = () => ({ status: 401 });
  await scenario.send(8);
  await scenario.evaluate();

  await signInAs(page, crivo, "editor");
  await page.goto(`/agents/${encodeURIComponent(agent)}`);
  const gate = page.getByRole("region", { name: "Promotion gate" });
  await expect(gate).toContainText(/The provider answered 401.*Review about/);
  await expect(gate.getByRole("table", { name: "Evidence" }).getByRole("cell").last()).toHaveText("8");
  await checkScreen(page, "gate-judge-is-down");
  scenario.answer = scoreAsAsked;
  await gate.getByRole("button", { name: "Judge what is missing" }).click();
  await expect(gate).toContainText("Pass: v1 may go to staging", { timeout: 60_000 });
});
