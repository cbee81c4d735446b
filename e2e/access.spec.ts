import { makeAccount, signInAs } from "./support/accounts.ts";
import { checkScreen } from "./support/check-screen.ts";
import { expect, test } from "./support/fixtures.ts";

test("the first admin sets up a new install, once, and finds every screen saying what comes next", async ({
  page,
  startCrivo,
}) => {
  test.slow();
  const { setupUrl } = await startCrivo();
  const admin = makeAccount("admin");
  await page.goto(setupUrl);
  await page.getByLabel("Your name").fill(admin.name);
  await page.getByLabel("Email").fill(admin.email);
  await page.getByLabel("Password").fill("short");
  await page.getByRole("button", { name: "Create account" }).click();
  await expect(page.getByLabel("Password")).toHaveAttribute("aria-invalid", "true");
  await expect(page.getByLabel("Email")).toHaveValue(admin.email);
  await checkScreen(page, "set-up");
  await page.getByLabel("Password").fill(admin.password);
  await page.getByRole("button", { name: "Create account" }).click();

  for (const [screen, message] of [
    ["Inventory", "No evaluators yet"],
    ["Evaluations", "No evaluations yet"],
    ["Policies", "No policies yet"],
  ] as const) {
    await page.getByRole("navigation", { name: "Main" }).getByRole("link", { name: screen }).click();
    await expect(page.getByText(message)).toBeVisible();
    await expect(page).toHaveTitle(`${screen} · Crivo`);
    await checkScreen(page, `${screen.toLowerCase()}-empty`);
  }

  await page.goto(setupUrl);
  await expect(page.getByRole("heading", { name: "This link can't be used" })).toBeVisible();
});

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
