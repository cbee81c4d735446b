import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { exportOf, newTraceId, span } from "../packages/traces/src/testing/spans.ts";
import { signInAs } from "./support/accounts.ts";
import { checkScreen } from "./support/check-screen.ts";
import { expect, test } from "./support/fixtures.ts";
import { followLink } from "./support/follow-link.ts";

test("a trace that made no execution shows why, and becomes one once it is mapped and read again", async ({
  page,
  crivo,
}) => {
  const post = (body, type = "application/json") =>
    fetch(`${crivo.url}/v1/traces`, {
      method: "POST",
      headers: { authorization: `Bearer ${crivo.apiKey}`, "content-type": type },
      body: JSON.stringify(body),
    });
  await signInAs(page, crivo, "admin");
  await page.goto("/senders");
  await expect(page.getByText(`OTEL_EXPORTER_OTLP_ENDPOINT=${crivo.url}`)).toBeVisible();
  await checkScreen(page, "senders-empty");

  const id = newTraceId();
  const own = { "app.question": "Where is order 8?", "app.reply": { text: "It ships on Monday." } };
  await post(exportOf(id, [span(1, 0, own, { name: "answer" }), span(2, 1, { "app.step": "search" })]));
  await post(exportOf(newTraceId(), [span(1, 0, { "openinference.span.kind": "LLM" })], { "service.name": "billing" }));
  expect((await post({}, "text/plain")).status).toBe(415);
  const support = page.getByRole("region", { name: "support" });
  await expect(support.getByText("The trace has no agent or model span")).toBeVisible({ timeout: 20_000 });
  await expect(page.getByText("refused for its content type")).toBeVisible();
  await checkScreen(page, "senders");

  await followLink(support.getByRole("link", { name: id.slice(0, 8) }));
  await expect(page.getByRole("list", { name: "Spans" })).toContainText("app.reply");
  await page.getByRole("button", { name: "Add a mapping" }).click();
  await page.getByLabel("Field", { exact: true }).selectOption("output");
  await page.getByLabel("Attribute", { exact: true }).fill("app.reply");
  await page.getByLabel("Path in its JSON").fill("text");
  await page.getByRole("button", { name: "Preview" }).click();
  await expect(page.getByRole("figure", { name: "As it would be read" })).toContainText("It ships on Monday.");
  await checkScreen(page, "trace-mapping");
  await page.getByRole("button", { name: "Save mappings" }).click();
  await expect(page.getByText("Mappings saved")).toBeVisible();

  await page.getByRole("button", { name: "Read again" }).click();
  const dialog = page.getByRole("dialog");
  await expect(dialog).toContainText("1 stored trace matches.");
  await dialog.getByRole("button", { name: "Read again" }).click();
  await expect(dialog).toContainText("1 trace: became an execution");
  await page.keyboard.press("Escape");
  await followLink(page.getByRole("link", { name: "Of support" }));
  await expect(page.getByText("No input was recorded.")).toBeVisible();
  await checkScreen(page, "execution-gaps");

  const env = { ...process.env, CRIVO_URL: crivo.url, CRIVO_API_KEY: crivo.apiKey, FORCE_COLOR: "0" };
  const cli = async (...args) => (await promisify(execFile)("bin/crivo", args, { env })).stdout;
  expect(await cli("senders")).toMatch(
    /output_missing +1 execution of OpenInference\n.*\n +Set: OPENINFERENCE_HIDE_OUTPUTS/,
  );
  expect(await cli("reread", "--all", "--wait")).toContain("2 traces: read the same");
  await page.goto("/senders?tab=rereads");
  await expect(page.getByRole("table", { name: "Rereads" })).toContainText("Every stored trace");
  await checkScreen(page, "rereads");
});
