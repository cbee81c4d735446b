import { setTimeout as sleep } from "node:timers/promises";
import { type BrowserContext, test as base, type Page } from "@playwright/test";
import { signInFounder } from "./founder.ts";
import { type Crivo, type Install, startCrivo } from "./start-crivo.ts";

export { expect } from "@playwright/test";

/** Long enough for `bin/crivo` to rebuild what is stale. */
const START_TIMEOUT_MS = 600_000;

/** A test that acts on a screen before it has arrived fails on a busy machine now and then, and always with a delay. */
async function delayRequests(context: BrowserContext): Promise<BrowserContext> {
  const delayMs = Number(process.env.CRIVO_BROWSER_DELAY_MS);
  if (delayMs) await context.route(/\/api\/|[?&]_rsc=/, (route) => sleep(delayMs).then(() => route.fallback()));
  return context;
}

/** A journey that leaves a form half filled means to. Playwright would answer no to "Discard what you typed?". */
function prepare(context: BrowserContext): Promise<BrowserContext> {
  context.on("dialog", (dialog) => dialog.accept());
  return delayRequests(context);
}

type TestFixtures = {
  /** A new organization, so that no test depends on what another left behind. `page.goto("/path")` goes to its install. */
  crivo: Crivo;
  /** Starts a fresh install, which is stopped when the test ends. */
  startCrivo: typeof startCrivo;
  /** Opens a page for another person, with cookies of its own. */
  openBrowser: () => Promise<Page>;
};

export const test = base.extend<TestFixtures, { addOrganization: () => Promise<Crivo> }>({
  addOrganization: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's dependencies from this pattern
    async ({}, use) => {
      const install = await startCrivo();
      await use(await signInFounder(install));
      await install.stop();
    },
    { scope: "worker", timeout: START_TIMEOUT_MS },
  ],
  crivo: async ({ addOrganization }, use) => use(await addOrganization()),
  baseURL: ({ crivo }, use) => use(crivo.url),
  context: async ({ context }, use) => use(await prepare(context)),
  openBrowser: async ({ browser, baseURL }, use) => {
    const opened: BrowserContext[] = [];
    await use(async () => {
      const context = await prepare(await browser.newContext({ baseURL }));
      opened.push(context);
      return context.newPage();
    });
    await Promise.all(opened.map((context) => context.close()));
  },
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's dependencies from this pattern
  startCrivo: async ({}, use) => {
    const started: Install[] = [];
    await use(async (env) => {
      const crivo = await startCrivo(env);
      started.push(crivo);
      return crivo;
    });
    await Promise.all(started.map((crivo) => crivo.stop()));
  },
});
