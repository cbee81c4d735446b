import { readFile } from "node:fs/promises";
import { signInAs } from "./support/accounts.ts";
import { checkScreen } from "./support/check-screen.ts";
import { expect } from "./support/fixtures.ts";
import { test } from "./support/seed.ts";

test("an auditor reads a change, keeps a checkpoint and verifies against it after the key is rotated", async ({
  page,
  crivo,
  scenario,
}) => {
  await crivo.api("POST", "config", { agents: [{ name: scenario.agent, owner: "<b>Billing</b>", risk: "medium" }] });
  await signInAs(page, crivo, "admin");
  const download = async (name: string) => {
    const [file] = await Promise.all([page.waitForEvent("download"), page.getByRole("button", { name }).click()]);
    return file.path();
  };

  await page.goto("/audit");
  await expect(page.getByRole("button", { name: "Organization created" })).toBeVisible();
  await checkScreen(page, "audit-log");
  await page.getByRole("searchbox").fill("<b>billing");
  await expect(page.getByRole("row")).toHaveCount(2);
  await page.getByRole("button", { name: "Agent updated" }).click();
  await expect(page.getByRole("row", { name: "owner" }).getByRole("cell")).toHaveText(["Support", "<b>Billing</b>"]);
  await checkScreen(page, "audit-entry");
  await page.keyboard.press("Escape");

  await page.getByRole("tab", { name: "Verification" }).click();
  await page.getByRole("button", { name: "Verify" }).click();
  await expect(page.getByText("Not verified")).toBeVisible();
  const checkpoint = await download("Take a checkpoint");

  await page.getByRole("tab", { name: "Signing keys" }).click();
  await page.getByRole("button", { name: "Rotate" }).click();
  await page.getByRole("button", { name: "Rotate key" }).click();
  await expect(page.getByRole("row", { name: "Retired" })).toBeVisible();
  await checkScreen(page, "audit-keys");

  await page.getByRole("tab", { name: "Verification" }).click();
  await page.getByLabel("Kept checkpoints").setInputFiles(checkpoint);
  await page.getByRole("button", { name: "Verify" }).click();
  await expect(page.getByText("The log matches your checkpoint")).toBeVisible();
  await expect(page.getByText("newer than the kept checkpoint")).toBeVisible();
  await checkScreen(page, "audit-verification");
  expect(await readFile(await download("Export the log"), "utf8")).toContain('"action":"signing_key.rotated"');
});
