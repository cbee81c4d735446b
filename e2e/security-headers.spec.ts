import { signInAs } from "./support/accounts.ts";
import { expect, test } from "./support/fixtures.ts";
import { followLink } from "./support/follow-link.ts";

test("the dashboard works under its Content-Security-Policy, which stops markup that gets in from running", async ({
  page,
  crivo,
}) => {
  await page.addInitScript(`window.violations = [];
    addEventListener("securitypolicyviolation", (event) => violations.push(event.effectiveDirective + " " + event.blockedURI));`);
  await signInAs(page, crivo, "admin");

  const headers = (await page.goto("/settings/keys"))?.headers();
  expect(headers).toMatchObject({
    "content-security-policy": expect.stringMatching(
      /script-src 'nonce-[^']+' 'strict-dynamic';.*frame-ancestors 'none'/,
    ),
    "referrer-policy": "same-origin",
    "x-content-type-options": "nosniff",
    "x-frame-options": "DENY",
  });
  await page.getByRole("button", { name: "New key" }).click();
  await expect(page.getByRole("dialog")).toBeVisible();
  await page.keyboard.press("Escape");
  await followLink(page.getByRole("link", { name: "Policies" }));
  await expect(page.getByRole("heading", { name: "Policies", exact: true })).toBeVisible();
  expect(await page.evaluate("violations")).toEqual([]);

  await page.evaluate(
    `document.body.insertAdjacentHTML("beforeend", '<img src="data:," onerror="window.hasRun = true">')`,
  );
  await expect.poll(() => page.evaluate("violations")).toEqual(["script-src-attr inline"]);
  expect(await page.evaluate("window.hasRun")).toBeUndefined();

  // Past the 10 MB at which Next.js's proxy would cut a body.
  const executions = [{ id: "large", agent: "support", output: "x".repeat(11 * 2 ** 20) }];
  expect(await crivo.api("POST", "executions?dry_run=true", { executions })).toMatchObject({ accepted: 1 });
});
