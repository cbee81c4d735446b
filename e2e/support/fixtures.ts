import { test as base } from "@playwright/test";
import { signInFounder } from "./founder.ts";
import { type Crivo, type Install, startCrivo } from "./start-crivo.ts";

export { expect } from "@playwright/test";

/** Long enough for `bin/crivo` to rebuild what is stale. */
const START_TIMEOUT_MS = 600_000;

type TestFixtures = {
  /** A new organization, so that no test depends on what another left behind. `page.goto("/path")` goes to its install. */
  crivo: Crivo;
  /** Starts a fresh install, which is stopped when the test ends. */
  startCrivo: typeof startCrivo;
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
