import { readFile } from "node:fs/promises";
import { makeAccount, signInAs } from "./support/accounts.ts";
import { checkScreen } from "./support/check-screen.ts";
import { expect } from "./support/fixtures.ts";
import { followLink } from "./support/follow-link.ts";
import { test } from "./support/seed.ts";

test("a second person approves a block policy, a resolution, labels, a dismissal, a provider and a newcomer, and four eyes take two to turn off", async ({
  page,
  openBrowser,
  crivo,
  scenario,
}) => {
  test.slow();
  await scenario.addBlockPolicy();
  const second = await openBrowser();
  await signInAs(page, crivo, "admin");
  await signInAs(second, crivo, "admin");
  const post = (by: typeof page, path: string, data = {}) =>
    by.request.post(`/api/v1/${path}`, { data, headers: { origin: crivo.url }, failOnStatusCode: true });

  const rules = [{ name: "is_done", type: "contains", field: "output", text: "Done" }];
  await post(page, "config?approve=true", { evaluators: [{ name: "answers", kind: "rule", task: "Done?", rules }] });

  try {
    await page.goto("/settings/organization");
    const card = page.getByRole("region", { name: "Four eyes" });
    await card.getByRole("button", { name: "Turn on" }).click();
    await page.getByRole("dialog").getByRole("button", { name: "Turn on" }).click();
    await expect(card.getByRole("button", { name: "Turn off" })).toBeVisible();
    const download = page.waitForEvent("download");
    await page.getByRole("button", { name: "Download governance.yaml" }).click();
    expect(await readFile(await (await download).path(), "utf8")).toContain("four_eyes: true");

    await page.goto("/settings/environments");
    await page.getByRole("button", { name: "New environment" }).click();
    await page.getByLabel("Name", { exact: true }).fill("canary");
    await page.getByLabel("Comes after").selectOption("staging");
    await page.getByRole("button", { name: "Save environment" }).click();
    await expect(page.getByRole("link", { name: "See Approvals" })).toBeVisible();
    await checkScreen(page, "environments");

    await page.goto("/policies");
    const row = page.getByRole("row", { name: scenario.evaluator });
    await row.getByRole("button", { name: "Edit" }).click();
    await page.getByRole("dialog").getByLabel("Threshold").fill("4");
    await page.getByRole("button", { name: "Save policy" }).click();
    await followLink(page.getByRole("link", { name: "See Approvals" }));
    const change = { name: "Change threshold of policy" };
    await expect(page.getByRole("region", change)).toContainText("Another person must approve it");
    await expect(page.getByRole("button", { name: "Approve" })).toHaveCount(0);

    await second.goto("/approvals");
    const request = second.getByRole("region", change);
    await expect(request.getByRole("row", { name: "threshold" }).getByRole("cell")).toHaveText(["2", "4"]);
    await checkScreen(second, "approvals");
    await request.getByRole("button", { name: "Approve" }).click();
    await expect(request).toHaveCount(0);
    await page.getByRole("region", { name: "Create environment" }).getByRole("button", { name: "Withdraw" }).click();
    await page.getByRole("tab", { name: "Settled" }).click();
    await expect(page.getByRole("row", change).first()).toContainText("Approved");
    await checkScreen(page, "approvals-settled");
    await page.goto("/policies");
    await expect(row).toContainText("solved is below 4");

    await scenario.send(1, { score: 1 });
    await scenario.evaluate();
    await page.goto(`/agents/${encodeURIComponent(scenario.agent)}`);
    const gate = page.getByRole("region", { name: "Promotion gate" });
    await gate.getByRole("button", { name: "Resolve" }).click();
    await page.getByRole("dialog").getByLabel("Reason").fill("A test of ours.");
    await page.getByRole("button", { name: "Resolve alert" }).click();
    await expect(page.getByRole("link", { name: "See Approvals" })).toBeVisible();
    await expect(gate).toContainText("Fail: v1");
    await second.goto("/approvals");
    const resolution = second.getByRole("region").filter({ hasText: "A test of ours." });
    await expect(resolution).toContainText(scenario.evaluator);
    await checkScreen(second, "approvals-resolution");
    await resolution.getByRole("button", { name: "Approve" }).click();
    await expect(resolution).toHaveCount(0);
    await page.reload();
    await expect(gate).toContainText("Inconclusive: v1");

    const runs = await scenario.send(3);
    await scenario.evaluate();
    const label = (execution_id?: string) =>
      post(page, "labels", { labels: [{ execution_id, evaluator: scenario.evaluator, measure: "solved", value: 4 }] });
    await label(runs[0]);
    await label(runs[1]);
    await page.goto(`/evaluators/${encodeURIComponent(scenario.evaluator)}?tab=calibration`);
    await expect(page.getByText("2 labels that a second person has yet to approve")).toBeVisible();
    await second.goto("/approvals");
    const labels = second.getByRole("region", { name: "Count the labels" });
    await expect(labels.getByRole("row", { name: "Waiting" })).toHaveCount(2);
    await checkScreen(second, "approvals-labels");
    await label(runs[2]);
    await labels.getByRole("button", { name: "Approve 2 labels" }).click();
    await expect(labels.getByRole("button", { name: "Approve 1 label" })).toBeVisible();
    await expect(labels.getByRole("row", { name: "Waiting" })).toContainText(String(runs[2]));
    await labels.getByRole("button", { name: "Approve 1 label" }).click();
    await expect(labels).toHaveCount(0);

    scenario.answer = () => "No verdict.";
    await scenario.send(1);
    await scenario.evaluate();
    await post(page, "evaluations/dismiss", { filter: { agent: scenario.agent }, reason: "The judge was down." });
    const base_url = `${scenario.judgeUrl}/other`;
    const provider = { name: scenario.definition.provider, type: "openai", base_url, api_key: "made-up-key" };
    await post(page, "config", { providers: [provider] });
    const third = await openBrowser();
    const newcomer = makeAccount("editor");
    const { token } = await (await post(page, "invitations", { email: newcomer.email, role: "editor" })).json();
    await post(third, "auth/join", { token, name: newcomer.name, password: newcomer.password });
    await page.goto("/settings/members");
    await expect(page.getByRole("row", { name: newcomer.email })).toContainText("Not confirmed");
    await checkScreen(page, "members-unconfirmed");

    await third.goto("/approvals");
    const dismissal = third.getByRole("region", { name: "Dismiss 1 evaluation" });
    await expect(dismissal).toContainText("until another member has confirmed who you are");
    await expect(third.getByRole("button", { name: "Approve" })).toHaveCount(0);
    await second.reload();
    const confirmation = second.getByRole("region", { name: `Confirm that ${newcomer.email}` });
    const repointing = second.getByRole("region", { name: "Point provider" });
    await expect(repointing.getByRole("row", { name: "base_url" })).toContainText(base_url);
    await expect(repointing).not.toContainText(provider.api_key);
    await checkScreen(second, "approvals-newcomer");
    await confirmation.getByRole("button", { name: "Approve" }).click();
    await expect(confirmation).toHaveCount(0);
    await third.reload();
    await dismissal.getByRole("button", { name: "Approve" }).click();
    await expect(dismissal).toHaveCount(0);
    await repointing.getByRole("button", { name: "Approve" }).click();
    await expect(repointing).toHaveCount(0);

    await page.goto("/settings/privacy");
    await page.getByLabel("Days to keep content").fill("7");
    await page.getByRole("button", { name: "Review the change" }).click();
    await page.getByRole("button", { name: "Change period" }).click();
    await expect(page.getByRole("link", { name: "See Approvals" })).toBeVisible();
    await post(page, "config", { organization: { masking: { fields: ["output"] } } });
    await post(page, "datasets", { name: "refunds", owner: "Support" });
    await post(page, "datasets/refunds/versions", {
      cases: [{ id: "late", split: "holdout", user_goal: "Refund me" }],
    });
    await post(page, "experiments", {
      agent: scenario.agent,
      baseline: "v1",
      candidate: "v2",
      dataset: "refunds",
      evaluators: ["answers"],
      release_gate: { primary: { test: "non_inferior", margin_points: 40 } },
    });
    await second.reload();
    await expect(second.getByRole("region", { name: "Shorten the retention period" })).toContainText("7 days");
    await expect(second.getByRole("region", { name: "Change the masking rules" })).toContainText("output");
    const plan = second.getByRole("region", { name: "Let an experiment" });
    await expect(plan.getByRole("row", { name: "margin_points" })).toContainText("40");
    await checkScreen(second, "approvals-plan");
    await plan.getByRole("button", { name: "Approve" }).click();
    await expect(plan).toHaveCount(0);
  } finally {
    // The install is shared.
    const { pending } = await (await post(page, "config", { organization: { four_eyes: false } })).json();
    for (const { request_id } of pending) await post(second, `change-requests/${request_id}/approve`);
  }
});

test("adopting an ungoverned deployment shows as an override, never as a pass", async ({ page, crivo, scenario }) => {
  await scenario.addBlockPolicy();
  await scenario.send(1, { environment: "production" });
  await signInAs(page, crivo, "admin");
  await page.goto("/inventory");
  const row = page.getByRole("table", { name: "Agents" }).getByRole("row", { name: scenario.agent });
  await expect(row).toContainText("Ungoverned");
  await followLink(row.getByRole("link", { name: scenario.agent }));
  await expect(page.getByRole("button", { name: "Override" })).toBeVisible();
  await checkScreen(page, "agent-ungoverned");

  await page.getByRole("button", { name: "Adopt" }).click();
  await page.getByLabel("Reason", { exact: true }).fill("It ran before we had a gate.");
  await page.getByRole("button", { name: "Adopt by override" }).click();
  await expect(page.getByRole("list", { name: "Environments" })).toContainText("Override");
  await expect(page.getByText("Ungoverned deployment")).toHaveCount(0);

  await followLink(page.getByRole("table", { name: "Moves" }).getByRole("link", { name: "v1 to production" }));
  await expect(page.getByText("Moved by an override, self-approved by Test admin")).toBeVisible();
  await expect(page.getByRole("region", { name: "What the gate said" })).toContainText("Wrong order");
  await expect(page.getByText("Pass", { exact: true })).toHaveCount(0);
  await checkScreen(page, "decision");
});
