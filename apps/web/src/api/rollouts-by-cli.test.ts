import { createApiKey } from "@crivo/services/governance/access/api-keys";
import { recordHeartbeat } from "@crivo/services/pipeline/sweeps/heartbeat";
import { policy, runs } from "@crivo/services/testing/fixtures";
import { useTestInstall } from "@crivo/services/testing/test-install";
import { expect, test } from "vitest";
import { runCli } from "../../../cli/src/testing/run-cli.ts";
import { listenFor } from "./testing/listen-for.ts";

const { newOrg, services } = await useTestInstall();

const GOOD = { tool_calls: [] };
const live = (count, version, more = {}) =>
  runs(count, version, "", { ...GOOD, environment: "staging", slices: ["faq"], ...more });

test("a rollout is started, held, advanced, completed and stopped by command, with its state as the exit code", async () => {
  const org = await newOrg();
  const rules = [{ name: "safe", type: "forbidden_tools", tools: ["delete"] }];
  await org.apply({
    evaluators: [{ name: "conduct", kind: "rule", task: "Sound?", sampling: { rate: 1 }, rules }],
    policies: [policy({ evaluator: "conduct", measure: "safe", when: "equals", threshold: false })],
  });
  await org.judged(["v1", "v2", "v3"].flatMap((version) => runs(10, version, "", GOOD)));
  await org.promote("v1");
  const { key } = await createApiKey(org.admin, { name: "ci", scopes: ["promote"] });
  const env = { CRIVO_URL: await listenFor(org), CRIVO_API_KEY: key };
  const rollout = (...args) => runCli(["rollout", ...args], env);
  const plan = ["--to", "staging", "--metric", "conduct:safe=30%", "--steps", "shadow,0.2", "--slices", "faq"];
  const start = async (version) => {
    const { code, stdout } = await rollout("start", "support", version, ...plan, "--shadowed-share", "50%", "--json");
    return { code, ...JSON.parse(stdout) };
  };
  const says = (code, text) => ({ code, stdout: expect.stringMatching(text) });

  expect(await start("v9")).toMatchObject({ code: 2, verdict: "inconclusive", rollout: null });
  const started = await start("v2");
  expect(started).toMatchObject({
    code: 0,
    rollout: { metrics: [{ margin: 0.3 }], steps: [{ stage: "shadow" }, { share: 0.2 }], eligible_slices: ["faq"] },
  });
  expect(started.rollout.shadowed_share).toBe(0.5);
  const { id } = started.rollout;
  expect(await rollout("advance", id)).toMatchObject(says(2, /^RUNNING.*step 1 of 2.*\[undecided\]/s));
  const refuses = (cause) => ({ code: 3, stderr: expect.stringContaining(cause) });
  expect(await rollout("advance", id, "--from-step", "2")).toMatchObject(refuses("at step 1, not 2"));
  expect(await rollout("advance", id, "--from-step", "9")).toMatchObject(refuses("last step, which is 2"));

  await org.judged(live(50, "v1").flatMap((run) => [run, ...live(1, "v2", { shadow_of: run.id })]));
  await recordHeartbeat(services);
  const both = await Promise.all([1, 2].map(() => rollout("advance", id, "--from-step", "1")));
  expect(both).toMatchObject([says(0, /step 2 of 2 in staging: canary at 20%/), says(0, /step 2 of 2/)]);
  await org.judged([...live(60, "v1"), ...live(60, "v2")]);
  await recordHeartbeat(services);
  expect(await rollout("advance", id)).toMatchObject(says(0, /^COMPLETED {2}support v2 was promoted to staging/));

  const next = (await start("v3")).rollout.id;
  const waiting = rollout("show", next, "--wait");
  expect(await rollout("stop", next, "--reason", "Friday")).toMatchObject(says(0, /^STOPPED.*Friday \[manual\]/s));
  expect(await waiting).toMatchObject(says(1, /^STOPPED/));
  expect(await rollout("list", "--agent", "support")).toMatchObject(says(0, /stopped \(manual\).*v3.*\n.*completed/));
});
