import { fileURLToPath } from "node:url";
import { signInAs } from "./support/accounts.ts";
import { checkScreen } from "./support/check-screen.ts";
import { expect, test } from "./support/fixtures.ts";

test("an upload names its issues by line, and once sound is stored as the API would store it", async ({
  page,
  crivo,
}) => {
  const agent = `imported-${Date.now()}`;
  const choose = (name: string, text: string) =>
    page.getByLabel("File", { exact: true }).setInputFiles({ name, mimeType: "text/csv", buffer: Buffer.from(text) });
  const submit = () => page.getByRole("button", { name: "Import file" }).click();
  await signInAs(page, crivo, "editor");
  await page.goto(`/executions?agent=${agent}`);
  await page.getByRole("button", { name: "Import", exact: true }).click();
  await submit();
  await expect(page.getByText("File: choose one to import")).toBeVisible();

  // The server stops reading long before the browser stops sending.
  await choose("broken.jsonl", `{"id": null, "output": "${"x".repeat(1000)}"}\n`.repeat(10_000));
  await submit();
  await expect(page.getByText("Stopped after 50 faults.")).toBeVisible();

  await page.getByRole("dialog").getByLabel("Agent").fill(agent);
  await choose("uneven.csv", "id,output,latency_ms\na,fine,1\nb,short\nc,fine,<b>soon</b>\nd,long,1,2\n");
  await submit();
  await expect(page.getByRole("dialog").getByRole("listitem")).toHaveText([/^Line 3/, /^Line 4.*<b>soon/, /^Line 5/]);
  await checkScreen(page, "import-issues");

  const saved = `\uFEFFid;output;latency_ms\r\n007-${agent};café;1250,5\r\n`;
  await choose("saved.csv", saved);
  await submit();
  await expect(page.getByText("Imported 1 execution.")).toBeVisible();
  await expect(page.getByRole("link", { name: `007-${agent}` })).toBeVisible();
  const executions = [{ id: `007-${agent}`, agent, output: "café", latency_ms: 1250.5 }];
  expect(await crivo.api("POST", "executions", { executions })).toMatchObject({ accepted: 0, duplicates: 1 });
});

test("a chat that is read only in part says so, on import and on its screen", async ({ page, crivo }) => {
  const agent = `chats-${Date.now()}`;
  const messages = [
    { role: "user", content: [{ text: "Cancel order 7" }] },
    { role: "assistant", content: [{ toolUse: { toolUseId: "c", name: "cancel", input: { order: 7 } } }] },
    { role: "user", content: [{ toolResult: { toolUseId: "c", status: "error", content: [{ text: "Locked" }] } }] },
    { role: "assistant", content: [{ text: "I will ask a colleague." }, { type: "<b>handoff</b>" }] },
  ];
  const buffer = Buffer.from(JSON.stringify({ id: agent, messages }));
  await signInAs(page, crivo, "editor");
  await page.goto(`/executions?agent=${agent}`);
  await page.getByRole("button", { name: "Import", exact: true }).click();
  await page.getByLabel("File", { exact: true }).setInputFiles({ name: "a.jsonl", mimeType: "text/plain", buffer });
  await page.getByRole("dialog").getByLabel("Agent").fill(agent);
  await page.getByRole("button", { name: "Import file" }).click();
  await expect(page.getByRole("dialog")).toContainText("Tool calls are unknown in 1 execution");
  await checkScreen(page, "import-warnings");
  await page.getByRole("button", { name: "Done" }).click();

  await page.goto(`/executions/${agent}`);
  await expect(page.getByRole("list", { name: "Gaps in the trajectory" })).toContainText('"<b>handoff</b>"');
  await expect(page.getByRole("list", { name: "Steps" })).toContainText(/cancel.*Failed/);
  await checkScreen(page, "execution-gaps");
});

test("a workbook's columns are mapped by hand or by suggestion, and previewed before anything is stored", async ({
  page,
  crivo,
}) => {
  const name = `mapped-${Date.now()}`;
  await crivo.api("POST", "datasets", { name, owner: "Support" });
  await signInAs(page, crivo, "editor");
  await page.goto(`/datasets/${name}`);
  await page.getByRole("button", { name: "Upload", exact: true }).click();
  await page.getByLabel("File", { exact: true }).setInputFiles("packages/core/src/testing/workbooks/cases.xlsx");
  await page.getByLabel("Sheet", { exact: true }).selectOption("Dev");
  await expect(page.getByLabel("Field for Question")).toHaveValue("");
  await checkScreen(page, "import-unmapped");

  await page.getByRole("button", { name: "Use suggestions" }).click();
  await expect(page.getByLabel("Field for Question")).toHaveValue("user_goal");
  await page.getByLabel("Field for Ticket").selectOption("");
  await expect(page.getByRole("region", { name: "The first records" })).toContainText(/row-.*Where is order 8/);
  await checkScreen(page, "import-mapped");
  await page.getByRole("button", { name: "Check file" }).click();
  await page.getByRole("button", { name: "Save cases" }).click();
  await expect(page.getByRole("dialog")).toBeHidden();
  await expect(page.getByRole("row", { name: /row-.*Where is order 8/ })).toBeVisible();
});

test("another tool's files are recognised, and its model's scores are not taken for people's", async ({
  page,
  crivo,
}) => {
  const choose = (name: string) =>
    page
      .getByLabel("File", { exact: true })
      .setInputFiles(fileURLToPath(new URL(`../packages/core/src/testing/exports/${name}`, import.meta.url)));
  await signInAs(page, crivo, "editor");
  await page.goto("/executions");
  await page.getByRole("button", { name: "Import", exact: true }).click();
  await choose("inspect.eval");
  await expect(page.getByRole("dialog")).toContainText("Recognised: Inspect log");
  await checkScreen(page, "import-recognised");
  await page.getByRole("button", { name: "Import file" }).click();
  await expect(page.getByText("Imported 6 executions (Inspect log).")).toBeVisible();

  await page.goto("/review");
  await page.getByRole("button", { name: "Import labels" }).click();
  await choose("langsmith-feedback.jsonl");
  await expect(page.getByRole("cell", { name: /^(person|model)$/ })).toHaveText(["person", "model", "model"]);
  await checkScreen(page, "import-labels-recognised");
});
