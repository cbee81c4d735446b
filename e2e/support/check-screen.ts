import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { expect, type Page } from "@playwright/test";
import type { RunOnly } from "axe-core";

const WIDE = { width: 1440, height: 900 };
const NARROW = { width: 390, height: 844 };
const WCAG: RunOnly = { type: "tag", values: ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"] };
const COLOUR_RULES: RunOnly = { type: "rule", values: ["color-contrast", "link-in-text-block"] };
const AXE = readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");

/** Axe is loaded once a document, since loading it takes longer than a check. */
async function findViolations(page: Page, runOnly: RunOnly): Promise<string[]> {
  if (!(await page.evaluate("'axe' in window"))) await page.evaluate(`${AXE};null`);
  return page.evaluate(`axe.run(${JSON.stringify({ runOnly, resultTypes: ["violations"] })}).then(({ violations }) =>
    violations.flatMap(({ id, nodes }) => nodes.slice(0, 3).map(({ html, any }) => id + ": " + html + " " + (any[0]?.message ?? ""))))`);
}

/**
 * Holds what the page now shows to the standard of every screen: axe finds no WCAG A or AA violation in light or dark,
 * and the page never scrolls sideways. With CRIVO_SCREENSHOTS set to a folder, it saves four pictures there.
 */
export async function checkScreen(page: Page, name: string): Promise<void> {
  await expect(page.getByText(/^Loading .*…$/)).toHaveCount(0);
  await expect(page.locator("[aria-busy=true]")).toHaveCount(0);
  // A full-page picture of a scrolled page shows its sticky parts out of place.
  await page.evaluate("scrollTo(0, 0)");
  const folder = process.env.CRIVO_SCREENSHOTS;
  for (const colorScheme of ["dark", "light"] as const) {
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    // The themes differ only in colour, so layout and structure are checked in one of them.
    const isThorough = colorScheme === "light";
    for (const size of isThorough || folder ? [NARROW, WIDE] : []) {
      await page.setViewportSize(size);
      if (folder)
        await page.screenshot({ path: join(folder, `${name}-${size.width}-${colorScheme}.png`), fullPage: true });
      expect
        .soft(await page.evaluate("document.documentElement.scrollWidth"), `the width of ${name}`)
        .toBeLessThanOrEqual(size.width);
    }
    const found = await findViolations(page, isThorough ? WCAG : COLOUR_RULES);
    expect.soft(found, `axe on ${name}, ${colorScheme}`).toEqual([]);
  }
}
