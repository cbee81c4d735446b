import { signInAs } from "./support/accounts.ts";
import { checkScreen } from "./support/check-screen.ts";
import { expect, test } from "./support/fixtures.ts";

test("a pasted link leads through sign-in to the page it names, in the theme that was chosen", async ({
  page,
  crivo,
}) => {
  const viewer = await signInAs(page, crivo, "viewer");
  await page.getByRole("button", { name: "Account" }).click();
  await page.getByRole("menuitemradio", { name: "Dark" }).click();
  await page.getByRole("button", { name: "Account" }).click();
  await page.getByRole("menuitem", { name: "Sign out" }).click();
  await expect(page.getByRole("heading", { name: "Sign in to Crivo" })).toBeVisible();
  await expect(page.locator("html")).toHaveCSS("color-scheme", "dark");
  await page.context().clearCookies();

  await page.goto("/evaluations?status=error");
  await page.getByLabel("Email").fill(viewer.email);
  await page.getByLabel("Password").fill("not the password");
  await page.getByRole("button", { name: "Sign in" }).click();
  await expect(page.getByRole("main").getByRole("alert")).toContainText(/password/i);
  await checkScreen(page, "sign-in");
  await page.getByLabel("Password").fill(viewer.password);
  await page.getByRole("button", { name: "Sign in" }).click();
  await expect(page.getByLabel("Status", { exact: true })).toHaveValue("error");
});
