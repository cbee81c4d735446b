import { distilRationales } from "../packages/judges/src/stand-in/distil-rationales.ts";
import { signInAs } from "./support/accounts.ts";
import { checkScreen } from "./support/check-screen.ts";
import { expect } from "./support/fixtures.ts";
import { followLink } from "./support/follow-link.ts";
import { test } from "./support/seed.ts";

const CONVENTION = "A refund without a receipt scores 1.";

test("a judge is aligned, its guidelines are edited and studied, and a judgment shows what it saw", async ({
  page,
  crivo,
  scenario,
}) => {
  const { evaluator } = scenario;
  const measures = [{ name: "solved", type: "integer", min: 1, max: 5 }];
  await crivo.api("POST", "config?approve=true", { evaluators: [{ ...scenario.definition, measures }] });
  scenario.answer = ({ prompt }) => {
    const isRefund = prompt.split("The run to judge:").at(-1)?.includes("Refunded");
    const solved = isRefund && prompt.includes(CONVENTION) ? 1 : 5;
    return distilRationales(prompt) ?? JSON.stringify({ rationale: "As far as I know.", scores: { solved } });
  };
  const refund = { input: "I lost the receipt. Can I have my money back?", output: "Refunded in full." };
  const labelled = (ids: string[], value: number, rationale: string) =>
    ids.map((execution_id) => ({ execution_id, evaluator, value, rationale }));
  const labels = [
    ...labelled(await scenario.send(8, refund), 1, CONVENTION),
    ...labelled(await scenario.send(4), 5, "A <b>date</b> is enough."),
  ];
  await scenario.evaluate();
  await crivo.api("POST", "labels", { labels });

  await signInAs(page, crivo, "admin");
  await page.goto(`/evaluators/${evaluator}?tab=memory`);
  await page.getByRole("button", { name: "Align", exact: true }).click();
  await expect(page.getByRole("dialog")).toContainText("12 to add");
  await checkScreen(page, "memory-align");
  await page.getByRole("button", { name: "Start aligning" }).click();

  const guideline = page.getByRole("listitem").filter({ hasText: "A <b>date</b> is enough." });
  await followLink(guideline.getByRole("link", { name: "4 sources" }));
  await expect(page.getByRole("table", { name: "Episodes" }).getByRole("row")).toHaveCount(5);
  await guideline.getByRole("button", { name: "Rewrite" }).click();
  await page.getByRole("textbox", { name: "Guideline" }).fill("A delivery date solves a question about an order.");
  await page.getByRole("button", { name: "Save as a draft" }).click();
  await expect(page.getByRole("region", { name: "Guidelines" })).toContainText("Edited");
  await expect(page.getByText("Wrong: 5")).toHaveCount(8);
  await checkScreen(page, "memory");

  await page.getByRole("listitem").filter({ hasText: CONVENTION }).getByRole("button", { name: "Remove" }).click();
  await expect(page.getByRole("dialog")).toContainText(CONVENTION);
  await page.getByRole("button", { name: "Cancel" }).click();
  await page.getByRole("button", { name: "Edit", exact: true }).click();
  await page.getByLabel("Prompt", { exact: true }).fill("Question: {{ input }}\nAnswer: {{ output }}");
  await page.getByRole("button", { name: "Save", exact: true }).click();
  await expect(page.locator("option:checked", { hasText: "v5 (draft)" })).toHaveCount(1);

  await followLink(page.getByRole("link", { name: "Go to approval" }));
  await page.getByRole("button", { name: "Review v5" }).click();
  await expect(page.getByRole("dialog")).toContainText("A delivery date solves");
  await page.getByRole("button", { name: "Study the memory" }).click();
  await page.getByRole("button", { name: "Start study" }).click();
  await expect(page.getByRole("table", { name: "Error on solved" })).toContainText("Gain", { timeout: 30_000 });
  await checkScreen(page, "memory-study");
  await page.getByRole("button", { name: "Approve v5" }).click();
  await expect(page.getByRole("dialog")).toHaveCount(0);

  const [id] = await scenario.send(1, refund);
  await scenario.evaluate();
  const { data } = await crivo.api("GET", `evaluations?evaluator=${evaluator}&execution_id=${id}`);
  await page.goto(`/evaluations/${data[0].id}`);
  await expect(page.getByRole("region", { name: "Memory seen" }).getByText("Judge gave 5")).toHaveCount(5);
  await checkScreen(page, "memory-seen");
});
