import { test as base } from "@playwright/test";
import { type Crivo, startCrivo } from "./start-crivo.ts";

export { expect } from "@playwright/test";

/** Long enough for `bin/crivo` to rebuild what is stale. */
const START_TIMEOUT_MS = 600_000;

type TestFixtures = {
  /** Starts a fresh install, which is stopped when the test ends. */
  startCrivo: typeof startCrivo;
};

/** `crivo` is one install that all specs share, and `page.goto("/path")` goes to it. */
export const test = base.extend<TestFixtures, { crivo: Crivo }>({
  crivo: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's dependencies from this pattern
    async ({}, use) => {
      const crivo = await startCrivo();
      await use(crivo);
      await crivo.stop();
    },
    { scope: "worker", timeout: START_TIMEOUT_MS },
  ],
  baseURL: ({ crivo }, use) => use(crivo.url),
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's dependencies from this pattern
  startCrivo: async ({}, use) => {
    const started: Crivo[] = [];
    await use(async (env) => {
      const crivo = await startCrivo(env);
      started.push(crivo);
      return crivo;
    });
    await Promise.all(started.map((crivo) => crivo.stop()));
  },
});
