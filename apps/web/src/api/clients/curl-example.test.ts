import { join } from "node:path";
import { GOVERNED, runs } from "@crivo/services/testing/fixtures";
import { useTestInstall } from "@crivo/services/testing/test-install";
import { expect, test } from "vitest";
import { makeFolder, toJsonLines } from "../../../../cli/src/testing/run-cli.ts";
import { runProgram } from "./testing/run-program.ts";
import { findDrift, serveApi } from "./testing/serve-api.ts";

const { newOrg } = await useTestInstall();

test("the curl example exits with 0 on a pass, and on nothing else", async () => {
  const org = await newOrg();
  await org.apply(GOVERNED);
  const { env, requests } = await serveApi(org, ({ url, body }) =>
    url.pathname.endsWith("promotions") && body.includes("redirected") ? new Response("", { status: 302 }) : undefined,
  );
  const folder = makeFolder({ good: toJsonLines(runs(10)), bad: toJsonLines(runs(10, undefined, "score:1")) });
  const gate = (version, ...files) =>
    runProgram("examples/ci/gate.sh", ["support", version, "staging", ...files.map((name) => join(folder, name))], env);

  const [good, bad] = [await gate('v1 "rc" & more', "good"), await gate("v2", "bad")];
  expect(good).toMatchObject({ code: 0, stdout: expect.stringContaining('"moved":true') });
  expect(bad).toMatchObject({ code: 1, stderr: expect.stringContaining("blocking_alert") });
  expect((await gate("redirected")).code).toBeGreaterThan(0);
  expect(requests.flatMap(findDrift)).toEqual([]);
});
