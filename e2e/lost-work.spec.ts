import type { Page } from "@playwright/test";
import { signInAs } from "./support/accounts.ts";
import { checkScreen } from "./support/check-screen.ts";
import { expect } from "./support/fixtures.ts";
import { followLink } from "./support/follow-link.ts";
import { test } from "./support/seed.ts";

const press = (page: Page, name: string) => page.getByRole("button", { name, exact: true }).click();
const conflictOn = (page: Page) => page.getByRole("dialog", { name: "Someone else changed this" });
const sidebar = (page: Page, name: string) =>
  page.getByRole("navigation", { name: "Main" }).getByRole("link", { name });

/** What coming back to the tab does. */
async function refetch(page: Page, path: string): Promise<void> {
  const answer = page.waitForResponse((response) => response.url().includes(`/api/v1/${path}`));
  await page.evaluate(() => dispatchEvent(new Event("visibilitychange")));
  await answer;
}

/** Answers every question with no, and gives those asked so far. */
function alwaysStay(page: Page): string[] {
  const asked: string[] = [];
  page.context().removeAllListeners("dialog");
  page.on("dialog", (dialog) => dialog.dismiss().then(() => asked.push(dialog.type())));
  return asked;
}

test("a form that was opened earlier undoes nobody's change", async ({ page, crivo, scenario }) => {
  const rule = { name: "floor", evaluator: scenario.evaluator, measure: "solved", when: "below", action: "block" };
  await crivo.api("POST", "config", { policies: [{ ...rule, threshold: 2 }] });
  await signInAs(page, crivo, "admin");
  const asked = alwaysStay(page);
  const conflict = conflictOn(page);

  await page.goto("/policies");
  await press(page, "Edit floor");
  await page.getByLabel("staging").check();
  await crivo.api("POST", "config", { policies: [{ ...rule, threshold: 3 }] });
  await refetch(page, "policies");
  await press(page, "Save policy");
  await expect(conflict.getByRole("radio", { name: "Theirs 3" })).toBeChecked();
  await expect(conflict.getByRole("radio", { name: "Yours 2" })).toBeVisible();
  await checkScreen(page, "edit-conflict");
  await press(page, "Back to the form");
  await expect(page.getByLabel("staging")).toBeChecked();
  await press(page, "Save policy");
  await press(page, "Save these choices");
  await expect(page.getByRole("dialog")).toHaveCount(0);
  expect(await crivo.api("GET", "policies/floor")).toMatchObject({ threshold: 3, environments: ["staging"] });

  for (const threshold of ["4", "5"]) {
    await press(page, "Edit floor");
    await page.getByLabel("Threshold").fill(threshold);
    await press(page, "Save policy");
  }
  await expect(page.getByRole("row", { name: "floor" })).toContainText("below 5");

  await page.goto(`/evaluators/${scenario.evaluator}?edit=1`);
  await page.getByLabel("Prompt", { exact: true }).fill("Be kind. {{ output }}");
  const theirs = {
    prompt: "Be strict. {{ output }}",
    sampling: { rate: 0.5, always: ["failure"], only: [scenario.agent] },
  };
  await scenario.send(1);
  await crivo.api("POST", "config", { evaluators: [{ ...scenario.definition, ...theirs }] });
  await refetch(page, "evaluators/");
  await press(page, "Save");
  await expect(conflict.getByRole("radio", { name: "Yours Be kind." })).toBeChecked();
  await checkScreen(page, "edit-conflict-evaluator");
  await press(page, "Save these choices");
  await expect(page.getByRole("tab", { name: "Versions" })).toBeVisible();
  expect(await crivo.api("GET", `evaluators/${scenario.evaluator}`)).toMatchObject({
    sampling: { rate: 0.5 },
    draft_version: { definition: { prompt: "Be kind. {{ output }}" } },
  });

  const saveCase = (fields: object) =>
    crivo.api("POST", "datasets/orders/versions", { cases: [{ id: "late", user_goal: "Where is it?", ...fields }] });
  await crivo.api("POST", "datasets", { name: "orders", owner: "Support" });
  await saveCase({});
  await page.goto("/datasets/orders/cases/late?edit=1");
  await page.getByRole("textbox", { name: "Goal", exact: true }).fill("Where is my order?");
  await saveCase({ slices: ["delivery"] });
  await press(page, "Save case");
  await press(page, "Save these choices");
  await expect(page.getByRole("button", { name: "Edit", exact: true })).toBeVisible();
  expect((await crivo.api("GET", "datasets/orders/cases/late")).case).toMatchObject({
    user_goal: "Where is my order?",
    slices: ["delivery"],
  });

  await page.goto("/settings/privacy");
  for (const field of ["metadata.a", "metadata.b"]) {
    await page.getByLabel("Fields to hide whole").fill(field);
    const read = page.waitForResponse(
      (response) => response.url().endsWith("/privacy") && response.request().method() === "GET",
    );
    await press(page, "Save rules");
    await read;
    await expect(page.getByRole("button", { name: "Save rules" })).toBeEnabled();
  }
  expect((await crivo.api("GET", "privacy")).masking.fields).toEqual(["metadata.b"]);
  await followLink(sidebar(page, "Policies"));
  expect(asked).toEqual([]);
});

test("no way out discards typing unasked", async ({ page, crivo, scenario }) => {
  const account = await signInAs(page, crivo, "admin");
  const asked = alwaysStay(page);
  const refuse = async (leave: () => Promise<unknown>): Promise<void> => {
    const before = asked.length;
    await leave();
    await expect.poll(() => asked.length).toBe(before + 1);
  };

  await followLink(sidebar(page, "Policies"));
  await press(page, "New policy");
  const name = page.getByLabel("Name", { exact: true });
  await name.fill("half");
  await refuse(() => page.keyboard.press("Escape"));
  await refuse(() => press(page, "Close"));
  await page.mouse.click(5, 5);
  await name.fill("");
  await page.keyboard.press("Escape");
  await expect(page.getByRole("dialog")).toHaveCount(0);

  await page.goto("/new-evaluator");
  await page.getByRole("button", { name: "Groundedness" }).click();
  await name.fill("half-written");
  await page.getByLabel("Provider").selectOption(scenario.definition.provider as string);
  const address = page.url();
  await refuse(() => sidebar(page, "Alerts").click());
  await refuse(() => press(page, "Cancel"));
  // The browser's own Back, twice with nothing between: a page may refuse only the first.
  const browser = await page.context().newCDPSession(page);
  const { currentIndex, entries } = await browser.send("Page.getNavigationHistory");
  const back = () => browser.send("Page.navigateToHistoryEntry", { entryId: entries[currentIndex - 1].id });
  await refuse(back);
  await refuse(back);
  await expect(page).toHaveURL(address);
  await expect(name).toHaveValue("half-written");
  await refuse(() => page.evaluate(() => void setTimeout(() => location.reload())));
  await page.getByRole("button", { name: "Account:" }).click();
  await refuse(() => page.getByRole("menuitem", { name: "Sign out" }).click());
  await page.getByRole("button", { name: "Switch from" }).click();
  await refuse(() => page.getByRole("menuitem", { name: "New organization" }).click());

  await page.context().clearCookies();
  await refetch(page, "providers");
  await press(page, "Save");
  await expect(page.getByText("Your session has ended", { exact: true })).toBeVisible();
  await checkScreen(page, "session-ended");
  const opening = page.context().waitForEvent("page");
  await page.getByRole("link", { name: "Sign in, in a new tab" }).click();
  const tab = await opening;
  await tab.getByLabel("Email").fill(account.email);
  await tab.getByLabel("Password").fill(account.password);
  await press(tab, "Sign in");
  await expect(sidebar(tab, "Alerts")).toBeVisible();
  await tab.close();

  await scenario.send(1, { sources: ["The order arrives on Friday."] });
  await press(page, "Save");
  await expect(page).toHaveURL(/evaluators\/half-written/);
  expect(asked).toHaveLength(9);
});
