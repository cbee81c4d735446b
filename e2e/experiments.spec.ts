import { setTimeout as sleep } from "node:timers/promises";
import { signInAs } from "./support/accounts.ts";
import { checkScreen } from "./support/check-screen.ts";
import { expect } from "./support/fixtures.ts";
import { followLink } from "./support/follow-link.ts";
import { test } from "./support/seed.ts";
import type { Crivo } from "./support/start-crivo.ts";

const FILE = `\uFEFFid;user_goal;split;severity;slices;generated_by
007;Onde está a encomenda?;dev;low;;small-model
late/1;Where is order 1?;holdout;high;late;
late/2;Where is order 2?;holdout;low;late;
lost/3;Where is order 3?;holdout;low;lost;
lost/4;Where is order 4?;holdout;low;lost;
`.replaceAll("\n", "\r\n");

/** Plays the agent: v2 answers every case but one, and v1 only the late orders. */
async function runBothVersions(crivo: Crivo, id: string) {
  const { data } = await crivo.api("GET", `experiments/${id}/pending-runs?page_size=500`);
  const runs = data.map(({ version, case_id, trial, task }) => {
    const answers = version === "v1" ? case_id.startsWith("late") : case_id !== "late/1";
    return {
      version,
      case_id,
      trial,
      input: task.user_goal,
      output: answers ? "It arrives on Friday." : "I could not find that order.",
      tool_calls: answers ? [{ name: "find_order", arguments: { id: case_id }, result: "Friday" }] : [],
      latency_ms: version === "v1" ? 900 : 700,
      cost_usd: "0.002",
    };
  });
  await crivo.api("POST", `experiments/${id}/runs`, { runs });
}

test("cases are uploaded and edited, and production opens only once an experiment on them passes", async ({
  page,
  openBrowser,
  crivo,
  scenario,
}) => {
  const { agent } = scenario;
  const [dataset, grader] = [`orders ${agent}`, `dated-${scenario.evaluator}`];
  const datasetPath = `datasets/${encodeURIComponent(dataset)}`;
  const rules = [{ name: "gives_day", type: "contains", text: "Friday", failure_mode: "retrieval" }];
  await crivo.api("POST", "config?approve=true", {
    evaluators: [{ name: grader, kind: "rule", task: "Is a day given?", rules }],
  });
  await scenario.addBlockPolicy();
  await scenario.send(10, { version: "v2" });
  await scenario.evaluate();
  await crivo.api("POST", "promotions", { agent, version: "v2", to: "staging" });
  await signInAs(page, crivo, "admin");
  const dialog = page.getByRole("dialog");
  const press = (name: string, within = page.locator("body")) =>
    within.getByRole("button", { name, exact: true }).click();
  const follow = (name: string) => followLink(page.getByRole("link", { name, exact: true }).first());
  const field = (name: string) => page.getByLabel(name, { exact: true });

  await test.step("make a dataset from a spreadsheet", async () => {
    await follow("Datasets");
    await press("New dataset");
    await field("Name").fill(dataset);
    await field("Refresh by").fill("2020-01-31");
    await press("Create dataset");
    await expect(page.getByText("No cases yet")).toBeVisible();
    await follow("0 times");
    await expect(page.getByText("No experiments match")).toBeVisible();
    await page.goBack();
    await press("Upload");
    const choose = (text: string) =>
      field("File").setInputFiles({ name: "cases.csv", mimeType: "text/csv", buffer: Buffer.from(text) });
    await choose(`${FILE}short;row\r\n`);
    await press("Check file");
    await expect(dialog.getByRole("listitem")).toHaveText(/^Line 7: has 2 fields/);
    await checkScreen(page, "dataset-upload");
    await choose(FILE);
    await press("Check file");
    await press("Save cases");
    await expect(dialog).toBeHidden();
    await expect(page.getByRole("row", { name: "007" })).toContainText("Onde está a encomenda?");
    await expect(page.getByText("Overdue")).toBeVisible();
    await checkScreen(page, "dataset");
  });

  await test.step("edit and verify a generated case", async () => {
    await follow("007");
    await press("Edit");
    await press("Add a field");
    await field("Field").fill("order");
    await field("Value").fill("007");
    await press("Add a variant");
    await field("Its goal").fill("Cadê a encomenda?");
    await checkScreen(page, "case-editor");
    // However slowly the saved case comes back, it is the one that gets verified.
    await page.route("**/api/v1/datasets/*/cases/007*", (route) => sleep(1000).then(() => route.fallback()));
    await press("Save case");
    await press("Verify");
    await press("Verify case");
    await expect(page.getByText("Verified by Test admin")).toBeVisible();
    await checkScreen(page, "case");
    expect((await crivo.api("GET", `${datasetPath}/cases/007`)).case).toMatchObject({
      initial_state: { order: "007" },
      variants: [{ kind: "reworded", user_goal: "Cadê a encomenda?" }],
    });
    await follow("Version 3");
    await field("From").selectOption("1");
    await expect(page.getByRole("row", { name: "007" })).toContainText('Now: {"order":"007"}');
    await checkScreen(page, "dataset-changes");

    await follow("New case");
    await field("Id").fill("007");
    await field("Goal").fill("Where is order 5?");
    await press("Save case");
    await expect(page.getByText('there is a case "007" already')).toBeVisible();
    await field("Id").fill("lost/0");
    await press("Save case");
    await press("Remove");
    await press("Remove case");
    await page.getByRole("tab", { name: "Versions" }).click();
    await expect(page.getByRole("table", { name: "Versions" }).getByRole("row")).toHaveCount(6);
    await checkScreen(page, "dataset-versions");
  });

  const register = async () => {
    await page.getByRole("button", { name: "Register experiment" }).dblclick();
    await expect(page.getByText(/crivo run --experiment/)).toBeVisible();
    return page.url().split("/").at(-1) as string;
  };
  const gate = page.getByRole("region", { name: "Promotion gate" });
  const verdict = page.getByRole("status").filter({ hasText: "release gate" });
  try {
    await test.step("register the experiment that production asks for", async () => {
      await page.goto("/settings/environments");
      await press("Edit", page.getByRole("listitem").filter({ hasText: /^\dproduction/ }));
      await page.getByLabel("Requires a release gate").check();
      await press("Save environment");
      await expect(page.getByText(/Requires a release gate\.$/)).toBeVisible();
      await page.goto(`/agents/${encodeURIComponent(agent)}?version=v2`);
      await follow("Register an experiment");
      await field("Baseline").fill("v1");
      await field("Dataset").selectOption(dataset);
      await field("Trials").fill("2");
      await field(grader).check();
      await field("Decision").fill("Replace v1 in production.");
      await field("Largest rise in p95 latency, in ms").fill("soon");
      await press("Review the plan");
      await expect(page.getByText("in ms: must be a number")).toBeVisible();
      await field("Largest rise in p95 latency, in ms").fill("0");
      await field("No major regression in").fill("lost");
      await checkScreen(page, "new-experiment");
      await press("Review the plan");
      await expect(dialog).toContainText("With 4 cases, only a change in nearly every case could be found");
      await expect(dialog).toContainText("slices.lost has 2 cases, and can't pass with fewer than 20");
      await checkScreen(page, "plan-review");
      const id = await register();
      await checkScreen(page, "experiment-progress");
      await runBothVersions(crivo, id);
      await expect(verdict).toContainText("Inconclusive: v2", { timeout: 60_000 });
    });

    await test.step("see the regression, and production refused", async () => {
      await follow("See the promotion gate");
      await expect(gate).toContainText("Inconclusive: v2 may not go to production");
      await expect(gate.getByRole("button", { name: "Promote" })).toBeDisabled();
      await follow("See the experiment");
      await followLink(page.getByRole("table", { name: "Cases" }).getByRole("link").first());
      await expect(page.getByRole("heading", { level: 1 })).toHaveText("late/1");
      await expect(page.getByRole("region", { name: "Baseline, v1" })).toContainText(
        /It arrives on Friday.*gives_day: true/,
      );
      await expect(page.getByRole("region", { name: "Candidate, v2" })).toContainText(
        /could not find.*gives_day: false/,
      );
      await checkScreen(page, "experiment-case");
    });

    await test.step("follow it with a larger one, and promote", async () => {
      const cases = Array.from({ length: 18 }, (_, index) => ({
        id: `lost/${index + 5}`,
        user_goal: "Where is it?",
        slices: ["lost"],
      }));
      await crivo.api("POST", `${datasetPath}/versions`, { cases, split: "holdout" });
      await follow("v2 against v1");
      await follow("Start another from this");
      await press("Review the plan");
      await runBothVersions(crivo, await register());
      await expect(verdict).toContainText("Pass: v2 meets the release gate", { timeout: 60_000 });
      await expect(page.getByRole("list", { name: "Criteria" }).getByRole("listitem")).toHaveCount(3);
      const plot = page.getByRole("figure", { name: "Difference in success, by slice" });
      await expect(plot.getByRole("listitem").first()).toContainText(/22 cases: 20 up, 1 down\+86\.4/);
      await checkScreen(page, "experiment");
      await follow("See the promotion gate");
      await press("Promote");
      await press("Promote", dialog);
      await expect(gate).toContainText("Already in production");
    });
  } finally {
    await crivo.api("POST", "config", { environments: [{ name: "production" }] });
  }

  await test.step("a viewer sees the figures and no holdout case, until an admin grants it", async () => {
    const viewer = await openBrowser();
    const open = (name: string) => followLink(viewer.getByRole("link", { name, exact: true }).first());
    const { email } = await signInAs(viewer, crivo, "viewer");
    await open("Experiments");
    await expect(viewer.getByRole("row", { name: agent })).toHaveText([/Pass/, /Inconclusive/]);
    await checkScreen(viewer, "experiments");
    await open("v2 against v1");
    await expect(viewer.getByText("The holdout's cases and runs are hidden from you")).toBeVisible();
    await open("Datasets");
    await expect(viewer.getByRole("row", { name: dataset })).toContainText("Overdue");
    await checkScreen(viewer, "datasets");
    await open(dataset);
    await expect(viewer.getByText("The holdout's 22 cases are hidden from you")).toBeVisible();
    await expect(viewer.getByRole("link", { name: "2 times" })).toBeVisible();
    await expect(viewer.getByRole("table", { name: "Cases" }).getByRole("link")).toHaveText(["007"]);

    await page.goto("/settings/members");
    await press("Holdout", page.getByRole("row", { name: email }));
    await press("Grant access");
    await expect(page.getByRole("row", { name: email })).toContainText("Holdout access");
    await checkScreen(page, "members-holdout");
    await viewer.reload();
    await expect(viewer.getByRole("row", { name: "late/1" })).toBeVisible();
  });

  await test.step("add a failure mode", async () => {
    await follow("Organization");
    const modes = page.getByRole("region", { name: "Failure modes" });
    await press("Edit", modes);
    await field("Modes").fill(`${await field("Modes").inputValue()}\ntone`);
    await press("Save failure modes");
    await expect(modes.getByRole("listitem").last()).toHaveText("tone");
    await checkScreen(page, "failure-modes");
  });
});

test("a case with a long id opens, in its dataset and in an experiment", async ({ page, crivo, scenario }) => {
  const { agent } = scenario;
  const [id, grader] = [`tests/refunds.py::test[${"返金/a?b=%2F#".repeat(43)}]`, `covers-${scenario.evaluator}`];
  const rules = [{ name: "covers", type: "must_cover" }];
  await crivo.api("POST", "config?approve=true", {
    evaluators: [{ name: grader, kind: "rule", task: "Right?", rules }],
  });
  await crivo.api("POST", "datasets", { name: agent, owner: "Support" });
  const cases = [{ id, user_goal: "How long?", expected_outcome: { must_cover: ["120 m"] } }];
  await crivo.api("POST", `datasets/${encodeURIComponent(agent)}/versions`, { cases });
  const plan = { agent, baseline: "v1", candidate: "v2", dataset: agent, evaluators: [grader] };
  const experiment = await crivo.api("POST", "experiments", plan);
  const runs = Object.entries({ v1: "120 m", v2: "1120 m" }).map(([version, output]) => ({
    version,
    case_id: id,
    output,
  }));
  await crivo.api("POST", `experiments/${experiment.id}/runs`, { runs });
  await expect.poll(async () => (await crivo.api("GET", `experiments/${experiment.id}`)).status).toBe("done");

  await signInAs(page, crivo, "admin");
  await page.goto(new URL(`/experiments/${experiment.id}`, page.url()).href);
  await checkScreen(page, "long-id-result");
  await followLink(page.getByRole("link", { name: id }).first());
  await expect(page.getByText("Not covered: 120 m.")).toBeVisible();
  await checkScreen(page, "long-id-runs");
  await followLink(page.getByRole("link", { name: "See it in the dataset" }));
  await expect(page.getByRole("heading", { name: id })).toBeVisible();
  await checkScreen(page, "long-id-case");
});
