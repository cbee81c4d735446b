import { signInAs } from "./support/accounts.ts";
import { checkScreen } from "./support/check-screen.ts";
import { expect } from "./support/fixtures.ts";
import { followLink } from "./support/follow-link.ts";
import { test } from "./support/seed.ts";

test("a pairwise evaluator is written and tested, and its experiment leads to both orders of a pair", async ({
  page,
  crivo,
  scenario,
}) => {
  test.slow();
  const name = `preference/${scenario.evaluator}`;
  scenario.answer = ({ prompt }) => {
    const [a, b] = ["A", "B"].map((side) => new RegExp(`Answer ${side}:\\n.*Friday`).test(prompt));
    const better = b && !a ? "B" : "A";
    return JSON.stringify({
      rationale: a === b ? "A reads a little better." : `Only ${better} gives <b>the day</b>.`,
      scores: { better },
    });
  };
  const [vague, exact] = ["It is on its way.", "It left our store today, and arrives on Friday."];
  const [before] = await scenario.send(1, { output: vague });
  const [after] = await scenario.send(1, { output: exact });
  await signInAs(page, crivo, "editor");

  await page.goto("/new-evaluator");
  await page.getByRole("button", { name: "Pairwise preference" }).click();
  await page.getByLabel("Name", { exact: true }).fill(name);
  await page.getByLabel("Provider").selectOption(scenario.definition.provider as string);
  await page.getByLabel("Model", { exact: true }).fill("stand-in");
  await page.getByLabel("Baseline execution id").fill(before as string);
  await page.getByLabel("Candidate execution id").fill(after as string);
  await page.getByRole("button", { name: "Run test" }).click();
  await expect(page.getByText("The candidate wins")).toBeVisible();
  await checkScreen(page, "pairwise-editor");
  await page.getByRole("button", { name: "Save", exact: true }).click();
  await expect(page.getByText("Name it among an experiment's evaluators.")).toBeVisible();
  await checkScreen(page, "pairwise-evaluator");

  const dataset = `orders-${scenario.evaluator}`;
  const ids = Array.from({ length: 10 }, (_, index) => `order-${index}`);
  await crivo.api("POST", "datasets", { name: dataset, owner: "Support" });
  const cases = ids.map((id, index) => ({ id, split: index % 2 ? "dev" : "regression", user_goal: `Where is ${id}?` }));
  await crivo.api("POST", `datasets/${dataset}/versions`, { cases });
  const plan = { agent: scenario.agent, baseline: "v1", candidate: "v2", dataset, evaluators: [{ name, version: 1 }] };
  const { id } = await crivo.api("POST", "experiments", plan);
  const runs = ids.flatMap((case_id, index) => [
    { case_id, version: "v1", output: index > 5 ? exact : vague },
    {
      case_id,
      version: "v2",
      model: "stand-in",
      ...(index === 9 ? { outcome: "error" } : { output: index === 8 ? vague : exact }),
    },
  ]);
  await crivo.api("POST", `experiments/${id}/runs`, { runs });

  await page.goto(`/experiments/${id}`);
  const card = page.getByRole("region", { name: "Pairwise preference" });
  await expect(card).toContainText("6 won, 2 tied, 1 lost", { timeout: 60_000 });
  await expect(card).toContainText("The judge shares its model, stand-in, with the candidate.");
  await checkScreen(page, "pairwise-experiment");

  await followLink(card.getByRole("link", { name: "v2 won: 6" }));
  const pairs = page.getByRole("link", { name: `experiment-${id}` });
  await expect(pairs).toHaveCount(6);
  await pairs.first().click();
  await expect(page.getByRole("region", { name: "Baseline" })).toContainText(vague);
  await expect(page.getByRole("region", { name: "Candidate" })).toContainText(exact);
  await expect(page.getByRole("list", { name: "Orders" })).toContainText(/Only B gives <b>the day<\/b>.*Only A gives/);
  await checkScreen(page, "pairwise-evaluation");
});
