import { readFile } from "node:fs/promises";
import { signInAs } from "./support/accounts.ts";
import { checkScreen } from "./support/check-screen.ts";
import { expect } from "./support/fixtures.ts";
import { followLink } from "./support/follow-link.ts";
import { test } from "./support/seed.ts";

test("an upload shows its splits before it saves, and neither an export nor the editor alters a case", async ({
  page,
  crivo,
  scenario,
}) => {
  const name = "round-trip";
  await crivo.api("POST", "datasets", { name, owner: "Support" });
  const cases = [{ id: "owed", user_goal: "=What do I owe?", expected_outcome: "-5 euros", attempts: 2 }];
  await crivo.api("POST", `datasets/${name}/versions`, { cases });
  await signInAs(page, crivo, "admin");
  await page.goto(`/datasets/${name}`);
  const press = (label: string) => page.getByRole("button", { name: label, exact: true }).click();
  const field = (label: string) => page.getByLabel(label, { exact: true });
  const choose = (file: string, buffer: Buffer) =>
    field("File").setInputFiles({ name: file, mimeType: "text/csv", buffer });
  const placements = page.getByRole("list", { name: "Where the cases go" }).getByRole("listitem");

  await test.step("a second download of the holdout goes to the holdout", async () => {
    const file = Buffer.from("id,user_goal\nfirst,One\nsecond,Two\n");
    await press("Upload");
    await choose("cases.csv", file);
    await press("Check file");
    await expect(placements).toHaveText(["To dev: 2 new cases"]);
    await choose("holdout (1).csv", file);
    await expect(placements).toHaveCount(0);
    await press("Check file");
    await expect(placements).toHaveText(["To holdout: 2 new cases"]);
    await checkScreen(page, "dataset-upload-preview");
    expect((await crivo.api("GET", `datasets/${name}`)).version).toBe(1);
    await press("Save cases");
    await expect(page.getByRole("dialog")).toBeHidden();
    await expect(page.getByRole("row", { name: "second" })).toContainText(/holdout/i);
  });

  await test.step("the export, uploaded again, changes nothing", async () => {
    const download = page.waitForEvent("download");
    await page.getByRole("button", { name: /^Export/ }).click();
    await page.getByRole("menuitem", { name: /CSV/ }).click();
    const file = await readFile(await (await download).path());
    expect(file.toString()).toContain("'-5 euros");
    await press("Upload");
    await choose("cases.csv", file);
    await press("Check file");
    await expect(page.getByText("Saving would change nothing.")).toBeVisible();
    await press("Cancel");
  });

  await test.step("text stays when its form changes to fields", async () => {
    await followLink(page.getByRole("link", { name: "owed", exact: true }));
    await press("Edit");
    const form = field("Form of the expected outcome");
    await field("Expected outcome").fill("Five euros back");
    await form.selectOption("fields");
    await expect(field("Value")).toHaveValue("Five euros back");
    await form.selectOption("text");
    await expect(field("Expected outcome")).toHaveValue("Five euros back");
    await form.selectOption("fields");
    await press("Save case");
    await expect(page.getByText("Saved version 3")).toBeVisible();
    const saved = await crivo.api("GET", `datasets/${name}/cases/owed`);
    expect(saved.case.expected_outcome).toEqual({ output: "Five euros back" });
  });

  await test.step("a case gets a turn and a simulated user, and its run shows how the conversation went", async () => {
    await press("Edit");
    await press("Add a turn");
    await field("Turn 1").fill("Hello, I was charged twice.");
    await page.getByLabel("A simulated user").check();
    await field("Persona").fill("Curt, and in a hurry");
    await field("Required tools").fill("refund");
    await checkScreen(page, "case-turns-editor");
    await press("Save case");
    await expect(page.getByText("From turn 2")).toBeVisible();
    await checkScreen(page, "case-turns");

    await crivo.api("POST", `datasets/${name}/versions`, { remove: ["first", "second"] });
    const grader = { name: `owed-${scenario.evaluator}`, kind: "rule", task: "Is it right?" };
    const rules = [{ name: "is_right", type: "equals" }];
    await crivo.api("POST", "config?approve=true", { evaluators: [{ ...grader, rules }] });
    const { provider } = scenario.definition;
    const plan = { agent: scenario.agent, baseline: "v1", candidate: "v2", dataset: name, evaluators: [grader.name] };
    const { id } = await crivo.api("POST", "experiments", { ...plan, simulator: { provider, model: "stand-in" } });
    for (const version of ["v1", "v2"]) {
      scenario.answer = () => (version === "v1" ? { status: 400 } : '{"message": "Order 88.", "done": true}');
      const reply = { output: "Five euros back", tool_calls: [{ name: "refund", result: "ok" }], cost_usd: "0.01" };
      const take = (more: object) =>
        crivo.api("POST", `experiments/${id}/turns`, { version, case_id: "owed", ...more });
      for (let { state } = await take({}); state; ) ({ state } = await take({ state, reply }));
    }
    await page.goto(`/experiments/${id}/cases/owed`);
    await expect(page.getByRole("region", { name: "Baseline, v1" })).toContainText("go on from here");
    await expect(page.getByRole("region", { name: "Candidate, v2" })).toContainText(
      /Simulator's cost.*user was done.*Order 88/s,
    );
    await checkScreen(page, "conversation-runs");
    await page.goto(`/experiments/new?from=${id}`);
    await expect(field("Model")).toHaveValue("stand-in");
    await checkScreen(page, "experiment-simulator");
  });
});
