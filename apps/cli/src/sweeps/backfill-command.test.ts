import { expect, test } from "vitest";
import { runCli } from "../testing/run-cli.ts";
import { startScriptedServer } from "../testing/scripted-server.ts";

test("sends the range, waits until the backfill is done, and never prints an unknown cost as zero", async () => {
  const counts = { id: "b1", executions: 40, selected: 4 };
  const statuses = ["running", "done"];
  const { env, requests } = await startScriptedServer(({ path }) => ({
    body:
      path === "backfills"
        ? { ...counts, evaluator_version: 2, already_decided: 0, estimated_cost_usd: null }
        : { ...counts, status: statuses.shift(), decided: 40, queued: 0, unjudged: 1, unjudged_cause: "Timed out." },
  }));
  const range = ["--evaluator-version", "2", "--agent", "support", "--version", "v1"];
  const { code, stdout } = await runCli(["backfill", "facts", ...range, "--wait"], env);

  expect(JSON.parse(requests[0].body)).toEqual({
    evaluator: "facts",
    evaluator_version: 2,
    agent: "support",
    version: "v1",
  });
  expect([code, statuses]).toEqual([0, []]);
  expect(stdout).toMatch(/takes 4 of 40 executions.*cost: unknown.*is done.*Timed out/s);
});
