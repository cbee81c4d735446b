import { agent, chat, exportOf, newTraceId, span, tool } from "../packages/traces/src/testing/spans.ts";
import { signInAs } from "./support/accounts.ts";
import { checkScreen } from "./support/check-screen.ts";
import { expect } from "./support/fixtures.ts";
import { followLink } from "./support/follow-link.ts";
import { test } from "./support/seed.ts";

test("a trace shows its spans, stays usable at 5,000, and marks what a late span superseded", async ({
  page,
  crivo,
  scenario,
}) => {
  const id = newTraceId();
  async function send(spans) {
    const response = await fetch(`${crivo.url}/v1/traces`, {
      method: "POST",
      headers: { authorization: `Bearer ${crivo.apiKey}`, "content-type": "application/json" },
      body: JSON.stringify(exportOf(id, spans, { "service.name": scenario.agent })),
    });
    expect(response.status).toBe(200);
    await scenario.evaluate();
  }
  await send([
    span(1, 0, agent(), { name: "invoke_agent support", endTimeUnixNano: span(5, 0).endTimeUnixNano }),
    span(2, 1, chat("Let me look."), { name: "chat stand-in", droppedAttributesCount: 2 }),
    span(3, 1, tool("find_order"), { name: "execute_tool find_order", status: { code: 2, message: "Timed out" } }),
    span(4, 3, { "db.system.name": "postgresql" }, { name: "SELECT orders" }),
    span(5, 1, chat("It ships on Monday."), { name: "chat stand-in" }),
  ]);
  await signInAs(page, crivo, "viewer");
  await page.goto(`/executions/${id}?view=spans`);
  const rows = page.getByRole("list", { name: "Spans" }).getByRole("listitem");
  await expect(rows).toHaveCount(5);
  await expect(page.getByText("The sender dropped attributes.")).toBeVisible();
  await page.getByRole("button", { name: /find_order.*Failed.*500 ms/ }).click();
  await expect(page.getByRole("figure", { name: "Error" })).toContainText("Timed out");
  await checkScreen(page, "execution-spans");
  await page.getByRole("button", { name: "Spans inside execute_tool find_order" }).click();
  await expect(rows).toHaveCount(4);

  await send(Array.from({ length: 4995 }, (_, n) => span(n + 6, 1, { step: `number ${n + 6}` })));
  await page.reload();
  await expect(page.getByText(/^20\d of 5,000$/)).toBeVisible();
  await page.getByRole("searchbox", { name: "Find spans" }).fill("span 4999");
  await rows.getByRole("button", { name: /span 4999/ }).click();
  await expect(page.getByRole("figure", { name: "Attributes" })).toContainText("number 4999");

  const superseded = page
    .getByRole("region", { name: "Evaluations" })
    .getByRole("listitem")
    .filter({ hasText: "Superseded" });
  await followLink(superseded.filter({ hasText: scenario.evaluator }).getByRole("link"));
  await expect(page.getByText("Revision 1 was superseded")).toBeVisible();
  await checkScreen(page, "evaluation-superseded");
});
