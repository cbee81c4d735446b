import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { startStandIn } from "../packages/judges/src/stand-in/start-stand-in.ts";
import { makeAccount } from "./support/accounts.ts";
import { checkScreen } from "./support/check-screen.ts";
import { expect, test } from "./support/fixtures.ts";
import { followLink } from "./support/follow-link.ts";

test("a newcomer gets from the set-up link to a first judged execution by clicks alone", async ({
  page,
  startCrivo,
}) => {
  test.slow();
  const { setupUrl } = await startCrivo({ CRIVO_BOOTSTRAP_API_KEY: undefined });
  const admin = makeAccount("admin");
  await page.goto(setupUrl);
  await page.getByLabel("Organization").fill("Test organization");
  await page.getByLabel("Your name").fill(admin.name);
  await page.getByLabel("Email").fill(admin.email);
  await page.getByLabel("Password").fill("short");
  await page.getByRole("button", { name: "Create account" }).click();
  await expect(page.getByLabel("Password")).toHaveAttribute("aria-invalid", "true");
  await expect(page.getByLabel("Email")).toHaveValue(admin.email);
  await checkScreen(page, "set-up");
  await page.getByLabel("Password").fill(admin.password);
  await page.getByRole("button", { name: "Create account" }).click();

  const steps = page.getByRole("region", { name: "First steps" });
  const open = (screen) =>
    followLink(page.getByRole("navigation", { name: "Main" }).getByRole("link", { name: screen }));
  await expect(steps).toContainText("0 of 6 done");
  await checkScreen(page, "overview-empty");
  for (const [screen, message] of [
    ["Inventory", "No evaluators yet"],
    ["Evaluations", "No evaluations yet"],
    ["Policies", "No policies yet"],
  ] as const) {
    await open(screen);
    await expect(page.getByText(message)).toBeVisible();
    await expect(page).toHaveTitle(`${screen} · Crivo`);
    await checkScreen(page, `${screen.toLowerCase()}-empty`);
  }
  await open("Overview");

  await steps.getByRole("button", { name: "Create a key for my agent" }).click();
  const command = await steps.getByText(/^curl /).innerText();
  await steps.getByRole("button", { name: "Send sample executions" }).click();
  await expect(steps).toContainText("1 of 6 done");
  const { stdout } = await promisify(execFile)("sh", ["-c", command]);
  expect(JSON.parse(stdout).accepted).toBe(1);
  await checkScreen(page, "overview-key");

  const judge = await startStandIn(() =>
    JSON.stringify({ rationale: "It answers the question.", scores: { quality: 4 } }),
  );
  try {
    await followLink(steps.getByRole("link", { name: "Add a provider" }));
    await page.getByRole("button", { name: "New provider" }).first().click();
    await page.getByLabel("Name", { exact: true }).fill("local");
    await page.getByLabel("Base URL").fill(`${judge.url}/v1`);
    await page.getByRole("button", { name: "Save provider" }).click();
    await expect(page.getByRole("row", { name: "local" })).toBeVisible();

    await open("Overview");
    await followLink(steps.getByRole("link", { name: "Write an evaluator" }));
    await page.getByRole("button", { name: "General starter" }).click();
    await page.getByLabel("Model", { exact: true }).fill("stand-in");
    await page.getByRole("button", { name: "Save", exact: true }).click();
    await page.getByRole("button", { name: /^(Review|Approve)/ }).click();
    await page.getByRole("dialog").getByRole("button", { name: "Approve v1" }).click();
    await expect(page.getByRole("dialog")).toHaveCount(0);

    await open("Overview");
    await expect(steps).toContainText("3 of 6 done");
    await steps.getByRole("button", { name: "Evaluate now" }).click();
    await followLink(steps.getByRole("link", { name: "Read the judgments" }));
    await expect(page.getByRole("row", { name: "sample-agent" }).first()).toContainText("quality 4");
  } finally {
    await judge.close();
  }

  await page.goto(setupUrl);
  await expect(page.getByRole("heading", { name: "This link can't be used" })).toBeVisible();
});
