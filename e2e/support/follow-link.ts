import type { Locator } from "@playwright/test";

/**
 * Clicks a link and waits for its screen. The dashboard keeps the old screen until the new one has arrived, so a step
 * that didn't wait could press the old screen's button of the same name.
 */
export async function followLink(link: Locator): Promise<void> {
  const page = link.page();
  const target = await link.evaluate((anchor: HTMLAnchorElement) => anchor.href);
  const start = page.url();
  await link.click();
  await page.waitForURL(({ href }) => href === target || href !== start, { waitUntil: "commit" });
}
