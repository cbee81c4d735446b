import { execFileSync } from "node:child_process";
import { invite } from "./support/accounts.ts";
import { checkScreen } from "./support/check-screen.ts";
import { test as base, expect } from "./support/fixtures.ts";
import { startIdentityProvider } from "./support/identity-provider.ts";

const test = base.extend<{ provider: Awaited<ReturnType<typeof startIdentityProvider>> }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's dependencies from this pattern
  provider: async ({}, use) => {
    const provider = await startIdentityProvider();
    await use(provider);
    provider.stop();
  },
});

test("an OIDC provider signs in the invited and nobody else, and the operator can recover an account", async ({
  page,
  startCrivo,
  provider,
}) => {
  test.slow();
  const crivo = await startCrivo(provider.env);
  provider.admit(crivo.url);
  const refusal = page.getByRole("main").getByRole("alert");
  async function signInFrom(url: string, login: string) {
    // A page that is still open would find its session gone, and go to sign-in with its own address as `next`.
    await page.goto("about:blank");
    await page.context().clearCookies();
    await page.goto(url);
    await page.getByRole("button", { name: "Continue with Test provider" }).click();
    await page.getByLabel("Login").fill(login);
    await page.keyboard.press("Enter");
  }

  const link = await invite(crivo, "editor@example.com", "editor");
  await invite(crivo, "unverified@example.com", "admin");
  await signInFrom(crivo.url, "stranger");
  await expect(refusal).toContainText("stranger@example.com is not a member of any organization");
  await checkScreen(page, "sso-refused");
  await signInFrom(crivo.url, "unverified");
  await expect(refusal).toContainText("has not verified your email address");

  await signInFrom(link, "editor");
  await expect(page.getByRole("button", { name: "Account: Test editor" })).toContainText("Editor");
  await signInFrom(`${crivo.url}/settings/account`, "editor");
  await expect(page.getByText("You can sign in with Test provider.")).toBeVisible();
  expect((await crivo.api("GET", "members")).data).toMatchObject([{ email: "editor@example.com" }]);

  // An answer from the provider counts only with the state that this tab sent.
  await page.context().clearCookies();
  await page.goto(`${crivo.url}/sign-in`);
  await page.getByRole("button", { name: "Continue with Test provider" }).click();
  await expect(page.getByLabel("Login")).toBeVisible();
  await page.goto(
    `${crivo.url}/sign-in/sso?${new URLSearchParams({ code: "x", state: "other", iss: provider.env.CRIVO_OIDC_ISSUER })}`,
  );
  await expect(refusal).toContainText('"state"');

  const env = { ...process.env, DATABASE_URL: "", CRIVO_DATA_DIR: crivo.dataDir };
  const recovery = execFileSync("bin/crivo", ["recover", "editor@example.com"], {
    env,
    encoding: "utf8",
    stdio: "pipe",
  });
  await page.goto(recovery.trim());
  await page.getByLabel("New password").fill("a long test password");
  await page.getByRole("button", { name: "Set password and sign in" }).click();
  await expect(page.getByRole("button", { name: "Account: Test editor" })).toBeVisible();

  await page.goto(`${crivo.url}/settings/account`);
  await page.getByRole("button", { name: "Link Test provider" }).click();
  await page.getByLabel("Login").fill("editor");
  await page.keyboard.press("Enter");
  await expect(page.getByText("You can sign in with Test provider.")).toBeVisible();
  await expect(page.getByLabel("Current password")).toBeVisible();
});
