import { signInAs } from "./support/accounts.ts";
import { checkScreen } from "./support/check-screen.ts";
import { expect } from "./support/fixtures.ts";
import { test } from "./support/seed.ts";

test("a code evaluator is written, shows how to run its scorer, and what waits", async ({ page, crivo, scenario }) => {
  const name = `own-${scenario.evaluator}`;
  await scenario.send(1);
  await signInAs(page, crivo, "editor");
  await page.goto("/new-evaluator");
  await page.getByRole("button", { name: /^Your own code/ }).click();
  await page.getByLabel("Name", { exact: true }).fill(name);
  await page.getByLabel("Revision").fill("1.10");
  await page.getByRole("button", { name: "Filters" }).click();
  await page.getByLabel("Only these agents").fill(scenario.agent);
  await checkScreen(page, "code-editor");
  await page.getByRole("button", { name: "Save", exact: true }).click();
  const card = page.getByRole("region", { name: "Your scorer" });
  await expect(card).toContainText(`run_scorer("${name}", score, revision="1.10")`);

  await crivo.api("POST", `evaluators/${name}/versions/1/approve`);
  await scenario.evaluate();
  await page.reload();
  await expect(card).toContainText(/Waiting1.*Last asked for workNever/);
  await checkScreen(page, "code-evaluator");

  const { data } = await crivo.api("POST", `evaluators/${name}/claims`, { revision: "1.10" });
  const id = data[0].evaluation_id;
  await page.goto(`/evaluations/${id}`);
  await expect(page.getByText("A scorer has claimed it.")).toBeVisible();
  await crivo.api("POST", `evaluations/${id}/result`, { scores: { score: 0.75 }, rationale: "Three claims of four." });
  await expect(page.getByRole("region", { name: "Judgment" })).toContainText(
    /Three claims of four.*Your code, revision 1\.10.*Sent by/,
  );
  await checkScreen(page, "code-evaluation");
});
