import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { signInAs } from "./support/accounts.ts";
import { checkScreen } from "./support/check-screen.ts";
import { expect, test } from "./support/fixtures.ts";

test("an admin adds a webhook, sees its test arrive, redelivers it, and exports the filtered log", async ({
  page,
  crivo,
}) => {
  const received: string[] = [];
  const endpoint = createServer(async (request, response) => {
    received.push(await text(request));
    response.writeHead(received.length === 1 ? 410 : 200).end();
  }).unref();
  await once(endpoint.listen(0, "127.0.0.1"), "listening");
  const name = "=Liberações";
  const dialog = page.getByRole("dialog");
  const choose = async (item: string) => {
    await page.getByRole("button", { name: `Actions for ${name}` }).click();
    await page.getByRole("menuitem", { name: item }).click();
  };

  await signInAs(page, crivo, "admin");
  await page.goto("/settings/webhooks");
  await expect(page.getByText("No webhooks yet")).toBeVisible();
  await checkScreen(page, "webhooks-empty");
  await page.getByRole("button", { name: "Add webhook" }).click();
  await dialog.getByLabel("Name").fill(name);
  await dialog.getByLabel("URL").fill("not a URL");
  // Other journeys share this install, and their events would reach the endpoint.
  for (const box of await dialog.getByRole("checkbox").all()) await box.uncheck();
  await dialog.getByLabel("Worker stalled").check();
  await dialog.getByRole("button", { name: "Add webhook" }).click();
  await expect(dialog.getByText("URL: must be an http or https URL")).toBeVisible();
  await checkScreen(page, "webhook-editor");
  await dialog.getByLabel("URL").fill(`http://127.0.0.1:${(endpoint.address() as AddressInfo).port}/token`);
  await dialog.getByRole("button", { name: "Add webhook" }).click();
  await expect(dialog.getByText(/^whsec_/)).toBeVisible();
  await dialog.getByRole("button", { name: "Done" }).click();

  await choose("Send a test");
  const log = page.getByRole("table", { name: "Deliveries" });
  await expect(log.getByText("Failed")).toBeVisible();
  await log.getByRole("button", { name: "Details" }).click();
  await expect(dialog.getByText("The endpoint answered 410.")).toBeVisible();
  await dialog.getByRole("button", { name: "Redeliver" }).click();
  await expect(dialog.getByText("Accepted with 200.")).toBeVisible();
  expect(received.map((body) => JSON.parse(body).type)).toEqual(["webhook.test", "webhook.test"]);
  await checkScreen(page, "webhook-delivery");
  await dialog.getByRole("button", { name: "Close" }).click();
  await expect(log.getByRole("row")).toHaveCount(3);
  await checkScreen(page, "webhooks");

  await page.getByLabel("Status").selectOption("delivered");
  await expect(log.getByRole("row")).toHaveCount(2);
  await page.getByRole("button", { name: "Export deliveries" }).click();
  const downloading = page.waitForEvent("download");
  await page.getByRole("menuitem", { name: "CSV" }).click();
  const download = await downloading;
  expect(download.suggestedFilename()).toMatch(/^webhook-deliveries-.*\.csv$/);
  expect((await readFile(await download.path(), "utf8")).split("\r\n")).toEqual([
    expect.stringMatching(/^\uFEFFid,webhook_id,webhook,event,/),
    expect.stringMatching(/,'=Liberações,webhook\.test,.*,delivered,/),
    "",
  ]);

  await choose("Remove");
  await dialog.getByRole("button", { name: "Remove webhook" }).click();
  await expect(page.getByText("No webhooks yet")).toBeVisible();
  endpoint.close();
});
