import { createApiKey } from "@crivo/services/governance/access/api-keys";
import { addLabels } from "@crivo/services/quality/labels/add-labels";
import { evaluator, runs } from "@crivo/services/testing/fixtures";
import { useTestInstall } from "@crivo/services/testing/test-install";
import { expect, test } from "vitest";
import { runCli } from "../../../cli/src/testing/run-cli.ts";
import { serveApi } from "./clients/testing/serve-api.ts";

const { newOrg } = await useTestInstall();

test("align previews, fails visibly, and names the draft that it made", async () => {
  const org = await newOrg({
    answer: ({ body }) => (body.model === "maker/broken" ? { status: 400 } : JSON.stringify({ guidelines: [] })),
  });
  await org.apply({ evaluators: [evaluator()] });
  const labelled = runs(10, "v1");
  await org.send(labelled);
  const labels = labelled.map(({ id }) => ({ execution_id: id, evaluator: "quality", value: 1, rationale: "Curt." }));
  await addLabels(org.admin, { labels });
  const { key } = await createApiKey(org.admin, { name: "test", scopes: ["admin"] });
  const { url } = await serveApi(org);
  const align = (...args) => runCli(["align", "quality", ...args], { CRIVO_URL: url, CRIVO_API_KEY: key });

  expect((await align("--dry-run", "--no-embedding")).stdout).toContain("10 labels to add");
  expect(org.judge.requests).toEqual([]);
  const failed = await align("--wait", "--distiller", "main/maker/broken");
  expect(failed).toMatchObject({ code: 3, stderr: expect.stringContaining("No draft was made. Distilling failed.") });
  const done = await align("--wait", "--embedding", "main/stand-in");
  expect(done).toMatchObject({ code: 0, stdout: expect.stringContaining("Version 2 has the memory") });
  expect(org.judge.embedded).toHaveLength(1);
});
