import { makeAccount, signInAs } from "./support/accounts.ts";
import { checkScreen } from "./support/check-screen.ts";
import { expect, test } from "./support/fixtures.ts";
import { followLink } from "./support/follow-link.ts";

test("an admin starts an organization, staffs it and makes a key, while a tab left behind can change nothing", async ({
  page,
  context,
  crivo,
  request,
}) => {
  test.slow();
  const admin = await signInAs(page, crivo, "admin");
  const dialog = page.getByRole("dialog");
  const press = (name: string) => page.getByRole("button", { name, exact: true }).click();
  const open = (name: string) =>
    followLink(page.getByRole("navigation", { name: "Settings" }).getByRole("link", { name }));
  const stale = await context.newPage();
  await stale.goto("/settings/organization");
  await stale.getByLabel("Name", { exact: true }).fill("Renamed by a stale tab");

  await page.getByRole("button", { name: "Switch from" }).click();
  await page.getByRole("menuitem", { name: "New organization" }).click();
  await dialog.getByLabel("Name").fill("Research");
  await press("Create organization");
  await expect(page.getByRole("button", { name: "Switch from Research" })).toBeVisible();
  await stale.getByRole("button", { name: "Rename" }).click();
  await expect(stale.getByText("You switched organization in another tab")).toBeVisible();
  await stale.close();

  await page.goto("/settings");
  await expect(page.getByLabel("Name", { exact: true })).toHaveValue("Research");
  await page.getByLabel("Name", { exact: true }).fill("Research lab");
  await press("Rename");
  await expect(page.getByRole("button", { name: "Switch from Research lab" })).toBeVisible();

  await open("Members");
  const editor = makeAccount("editor");
  async function inviteByDialog(email: string) {
    await press("Invite");
    await dialog.getByLabel("Email").fill(email);
    await press("Create link");
    const url = await dialog.locator("pre").innerText();
    await press("Done");
    return url.split("/").at(-1);
  }
  const token = await inviteByDialog(editor.email);
  await request.post("/api/v1/auth/join", { data: { token, name: editor.name, password: editor.password } });
  await inviteByDialog("late@example.com");
  const row = page.getByRole("table", { name: "Members" }).getByRole("row", { name: editor.email });
  await row.getByRole("button", { name: "Change role" }).click();
  await dialog.getByLabel("Role").selectOption("editor");
  await press("Save role");
  await expect(row.getByRole("cell", { name: "Editor", exact: true })).toBeVisible();
  await checkScreen(page, "members");
  await press("Revoke");
  await press("Revoke invitation");
  await expect(page.getByText("No invitation is waiting")).toBeVisible();
  await press("Remove");
  await press("Remove member");
  await expect(row).toHaveCount(0);

  await open("API keys");
  await expect(page.getByText("No keys yet")).toBeVisible();
  await press("New key");
  await dialog.getByLabel("Name", { exact: true }).fill("ci");
  await dialog.getByRole("checkbox", { name: /^gate/ }).check();
  await dialog.getByLabel("Only these agents").fill("support");
  await checkScreen(page, "new-key");
  await dialog.getByRole("button", { name: "Create key" }).dblclick();
  const headers = { authorization: `Bearer ${await dialog.locator("pre").innerText()}` };
  await press("Done");
  expect((await (await request.get("/api/v1/auth/me", { headers })).json()).organization.name).toBe("Research lab");
  expect((await (await page.request.get("/api/v1/api-keys")).json()).total).toBe(1);
  for (const path of ["/api/v1/agents/50%", "/api/v1/executions/%E0%A4", "/v1/%zz"])
    expect((await (await request.post(path, { headers })).json()).code).toBe("malformed_path");
  await checkScreen(page, "keys");
  await press("Revoke");
  await press("Revoke key");
  await expect(page.getByRole("cell", { name: "Revoked" })).toBeVisible();

  await open("Your account");
  await page.getByLabel("Your name").fill("Test owner");
  await press("Save name");
  await expect(page.getByRole("button", { name: "Account: Test owner" })).toBeVisible();
  await page.getByLabel("Current password").fill(admin.password);
  await page.getByLabel("New password").fill("a long test password");
  await press("Change password");
  await expect(page.getByText("Password saved.")).toBeVisible();
  await checkScreen(page, "account");

  await page.getByRole("button", { name: "Switch from" }).click();
  await page.getByRole("menuitemradio", { name: "Default" }).click();
  await expect(page.getByRole("button", { name: "Switch from Default" })).toBeVisible();
});
