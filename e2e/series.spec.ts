import { signInAs } from "./support/accounts.ts";
import { checkScreen } from "./support/check-screen.ts";
import { expect } from "./support/fixtures.ts";
import { followLink } from "./support/follow-link.ts";
import { test } from "./support/seed.ts";

test("the Overview names a blocked version, and its series breaks at a new rate and opens its rows", async ({
  page,
  crivo,
  scenario,
}) => {
  await scenario.addBlockPolicy();
  await scenario.send(8);
  await scenario.send(2, { outcome: "failure", score: 1 });
  await scenario.evaluate();
  await crivo.api("POST", "config", {
    evaluators: [{ ...scenario.definition, sampling: { rate: 0, always: ["failure"], only: [scenario.agent] } }],
  });
  await scenario.send(3);
  await scenario.send(1, { outcome: "failure", score: 2 });
  await scenario.evaluate();

  await signInAs(page, crivo, "viewer");
  await expect(page.getByRole("region", { name: "Needs attention" })).toContainText(
    `${scenario.agent} v1 can't advance`,
  );
  await expect(page.getByRole("row", { name: scenario.evaluator })).toContainText("$0.0385");
  await checkScreen(page, "overview");

  await page.goto(`/agents/${encodeURIComponent(scenario.agent)}`);
  const segments = page.getByRole("table", { name: "Segments" });
  await expect(segments.getByRole("row", { name: "#2" })).toContainText(/The sampling changed.*The rate is 0/);
  const allTraffic = segments.getByRole("row", { name: "#1" }).getByRole("cell").nth(1);
  await expect(allTraffic).toContainText("4.20");
  await checkScreen(page, "series");

  await page.getByLabel("Series measure").selectOption("tone");
  await page.reload();
  await followLink(allTraffic.getByRole("link", { name: "warm: 10" }));
  await expect(page.getByText("1–10 of 10")).toBeVisible();
});
