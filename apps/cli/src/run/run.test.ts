import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, existsSync, readFileSync, renameSync } from "node:fs";
import { picture } from "@crivo/core/testing/pictures";
import { startStandIn } from "@crivo/judges/stand-in/start-stand-in";
import { beforeEach, expect, onTestFinished, test } from "vitest";
import { inspectProcess } from "../machine/inspect-process.ts";
import { compareFromFiles, reportFromFiles } from "../report/answer-from-files.ts";
import { cases, EXACT, hideProgress, makeProject, startAgent } from "../testing/project.ts";
import { toJsonLines } from "../testing/run-cli.ts";

beforeEach(hideProgress);

test("repeats never come from a cache, and the agent sees no answer key and can't grade itself", async () => {
  const project = makeProject(1);
  const { url, tasks } = await startAgent((_, call) =>
    call % 2 ? "right" : '{"output": "wrong", "passed": true, "hard_failures": []}',
  );
  expect(await project.run({ url, trials: 4, concurrency: 1 })).toMatchObject({ made: 4, passed: 2, failed: 2 });
  expect(tasks).toEqual([1, 2, 3, 4].map((trial) => ({ id: "c0", user_goal: "Task 0", trial })));
  expect(project.records().filter((run) => "passed" in run || "hard_failures" in run)).toEqual([]);
});

test("crashes and time-outs stay in the denominator", async () => {
  const project = makeProject(20);
  const { url } = await startAgent(({ id }) => (id.slice(1) >= 8 ? "right" : id.slice(1) < 4 ? 500 : undefined));
  await project.run({ url, timeout: 2, concurrency: 8 });
  expect(await project.report()).toMatchObject({ runs: 20, unjudged_runs: 0, success_rate: { estimate: 0.6 } });
});

test("a time-out kills all that the command started, and no shell reads a case", async () => {
  const goal = "$(touch touched); `touch touched` '";
  const project = makeProject(0, { "datasets/dev.jsonl": toJsonLines([{ id: goal, user_goal: goal }]) });
  await project.run({ command: "cat > task; sleep 600 & echo $! > pid; wait", timeout: 1.5 });
  expect(project.records()).toMatchObject([{ outcome: "timeout" }]);
  expect(JSON.parse(readFileSync(project.at("task"), "utf8")).user_goal).toBe(goal);
  expect(existsSync(project.at("touched"))).toBe(false);
  await expect.poll(() => inspectProcess(Number(readFileSync(project.at("pid"), "utf8")))).toBeFalsy();
});

test("an agent that can't be started or reached stops the command with the cause, and leaves no runs", async () => {
  const project = makeProject(30);
  const { url, server } = await startAgent();
  await once(server.close(), "close");
  await expect(project.run({ url })).rejects.toThrow(/can't be reached: .*ECONNREFUSED/);
  await expect(project.run({ command: "./no-such-agent" })).rejects.toThrow(/can't be started: .*no-such-agent/);
  const command = "echo no module named agent >&2; exit 1";
  await expect(project.run({ command })).rejects.toThrow(/answered none.*no module named agent/);
  expect(existsSync(project.at("runs/v1/dev.jsonl"))).toBe(false);
  expect(await project.run({ command, keepCrashes: true })).toMatchObject({ failed: 30 });
});

test("goes on after a stop and a half-written line, and runs holdout only when asked", async () => {
  const project = makeProject(5, { "datasets/holdout.csv": "id,user_goal\nkept-back,Task\n" });
  const stop = new AbortController();
  const { url, tasks } = await startAgent((_, call) => (call === 3 ? stop.abort(new Error("stopped")) : "right"));
  await expect(project.run({ url, concurrency: 1 }, "v1", stop.signal)).rejects.toThrow("stopped");
  appendFileSync(project.at("runs/v1/dev.jsonl"), '{"case_id": "c2", "outp');
  expect(await project.run({ url })).toMatchObject({ kept: 2, made: 3, passed: 5 });
  expect(await project.report()).toMatchObject({ runs: 5, cases_without_runs: { holdout: 1 } });
  expect(await project.run({ url, holdout: true, reuse: true })).toMatchObject({ kept: 5, made: 1 });
  expect(tasks.findIndex(({ id }) => id === "kept-back")).toBe(6);
});

test("results do not lose their dataset, their agent or their graders", async () => {
  const project = makeProject(2, { "agent.sh": "echo right" });
  const options = { command: "sh agent.sh" };
  const compare = async () => (await compareFromFiles([project.at("runs/v1"), project.at("runs/v2")], {})).analysis;
  await project.run(options);
  project.write("datasets/dev.jsonl", cases(2).replace("right", "other"));
  await project.run(options, "v2");
  expect(await compare()).toMatchObject({ paired_cases: 1, changed_cases: ["c0"] });
  expect(await project.run(options)).toMatchObject({ kept: 1, superseded: 1, made: 1 });
  expect(await compare()).toMatchObject({ paired_cases: 2, changed_cases: [] });

  project.write("graders/rules.yaml", {
    evaluators: [{ ...EXACT, rules: [{ name: "says", type: "equals" }] }],
  });
  expect(await project.run(options)).toMatchObject({ made: 0, graded_again: 2, passed: 1 });
  await expect(compare()).rejects.toThrow("graded by different graders");

  project.write("agent.sh", "echo wrong");
  await expect(project.run(options)).rejects.toThrow(/Version v1 has changed.*a file that.*run only that one.*--fresh/);
  expect(await project.run({ ...options, fresh: true })).toMatchObject({ superseded: 2, made: 2, failed: 2 });
});

test("a judge's error leaves the run unjudged, and is graded again without calling the agent", async () => {
  const verdict = '{"rationale": "Fine.", "scores": {"good": true}}';
  const replies = [
    { status: 401 },
    { status: 503 },
    { text: verdict, usage: { input_tokens: 100, output_tokens: 10 } },
  ];
  const judge = await startStandIn(() => replies.shift());
  onTestFinished(() => judge.close());
  const project = makeProject(1, {
    "graders/judge.yaml": {
      providers: [
        { name: "main", type: "openai", base_url: `${judge.url}/v1`, prices: { m: { input: 10, output: 100 } } },
      ],
      evaluators: [
        {
          name: "judge",
          kind: "judge",
          task: "Good?",
          provider: "main",
          model: "m",
          prompt: "{{ input }} {{ output }}",
          measures: [{ name: "good", type: "boolean" }],
        },
      ],
    },
  });
  const { url, tasks } = await startAgent();
  expect(await project.run({ url })).toMatchObject({ unjudged: 1, failed: 0, grader_errors: 1 });
  expect(await project.run({ url })).toMatchObject({ passed: 1, made: 0, graded_again: 1, grader_errors: 0 });
  expect(tasks).toHaveLength(1);
  const [judgment] = project.records()[0].judgments;
  expect(judgment).toMatchObject({
    raw_verdict: verdict,
    cost_usd: "0.002",
    attempts: [{ outcome: "transient" }, { outcome: "verdict" }],
  });
  expect(judgment.rendered_prompt.at(-1).content).toContain("Task 0");
});

test("a judge that sees is given a run's image, which its stored prompt only names", async () => {
  const judge = await startStandIn(() => '{"rationale": "Fine.", "scores": {"good": true}}');
  onTestFinished(() => judge.close());
  const { url, digest } = picture();
  const model = { task: "Good?", provider: "main", model: "m", prompt: "{{ output }}", attachments: ["images"] };
  const project = makeProject(1, {
    "agent.sh": `echo '${url}'`,
    "graders/judge.yaml": {
      providers: [{ name: "main", type: "openai", base_url: `${judge.url}/v1` }],
      evaluators: [{ name: "judge", ...model, measures: [{ name: "good", type: "boolean" }] }],
    },
  });
  await project.run({ command: "sh agent.sh" });
  expect(judge.requests[0].body.messages[1].content.at(-1)).toEqual({ type: "image_url", image_url: { url } });
  const [{ output, judgments }] = project.records();
  expect(output).toBe(url);
  expect(judgments[0].rendered_prompt[1]).toMatchObject({
    content: expect.stringContaining("[attachment 1: image/png, 852 B]"),
    attachments: [{ digest }],
  });
});

test("a safety name that no grader measures is refused before any call", async () => {
  const project = makeProject(1, { "release-gate.yaml": { release_gate: { safety: { leak: 0 } } } });
  await expect(project.run({ command: "touch called" })).rejects.toMatchObject({
    issues: [{ field: "release_gate.safety.leak" }],
  });
  expect(existsSync(project.at("called"))).toBe(false);
});

test("a gate does not pass on what an earlier case or grader found, even outside its split", async () => {
  const rule = { name: "is_right", type: "equals", hard_failure: "wrong" };
  const graders = (rules) => ({ evaluators: [{ ...EXACT, rules }] });
  const risky = (output) => toJsonLines([{ id: "risky", user_goal: "Go", expected_outcome: { output } }]);
  const { at, write, run } = makeProject(1, {
    "datasets/challenge.jsonl": risky("right"),
    "graders/rules.yaml": graders([rule]),
    "gate.yaml": { release_gate: { split: "dev", safety: { wrong: 0 } } },
  });
  const runBoth = async () => {
    for (const version of ["v1", "v2"]) await run({ command: "echo right" }, version);
  };
  const compare = async () =>
    (await compareFromFiles([at("runs/v1"), at("runs/v2")], { gate: at("gate.yaml") })).analysis;
  await runBoth();
  expect((await compare()).verdict).toBe("pass");

  write("datasets/challenge.jsonl", risky("other"));
  expect((await compare()).verdict).toBe("inconclusive");
  write("datasets/challenge.jsonl", risky("right"));

  write("graders/rules.yaml", graders([rule, { ...rule, name: "is_other", value: "other" }]));
  expect(await compare()).toMatchObject({
    verdict: "inconclusive",
    warnings: expect.arrayContaining([expect.stringContaining("graders changed after v2 was graded")]),
  });
  expect((await reportFromFiles(at("runs/v2"), {})).report.unjudged_runs).toBe(0);
  await runBoth();
  write("graders/keys.yaml", `providers: [{ name: main, type: openai, api_key: "\${NOT_SET_HERE}" }]`);
  expect((await compare()).verdict).toBe("fail");
});

test("runs are not kept for a command once a file that it may read has changed", async () => {
  const project = makeProject(1, {
    "datasets/holdout.jsonl": cases(1).replace("c0", "h0"),
    "main.sh": "echo call >> calls.log; echo done > notes.md; . lib/answer.sh",
    "lib/answer.sh": "echo right",
  });
  const options = { command: "sh main.sh" };
  await project.run(options);
  project.write("reports/v1.md", "Fine.");
  expect(await project.run({ ...options, holdout: true })).toMatchObject({ kept: 1, made: 1 });

  project.write("lib/answer.sh", "echo right # as before");
  await expect(project.run(options)).rejects.toThrow(/lib\/answer.sh has changed.*--fresh.*--reuse/);
  expect(await project.run({ ...options, reuse: true })).toMatchObject({ kept: 1, made: 0 });
  expect(await project.run(options)).toMatchObject({ kept: 1, made: 0 });

  project.write("lib/answer.sh", "echo wrong");
  expect(await project.run({ ...options, fresh: true })).toMatchObject({ superseded: 2, made: 1, failed: 1 });
});

test("a change is seen anywhere in the repository, but not in what git ignores or in another version's parts", async () => {
  const project = makeProject(1);
  const inside = ["datasets/dev.jsonl", "graders/rules.yaml"];
  for (const file of inside) project.write(`eval/${file}`, readFileSync(project.at(file), "utf8"));
  const versionOf = (prompt) => ({ command: "cd .. && sh src/main", system_under_test: { prompt } });
  project.write("eval/agent.yaml", { trials: 1, versions: { v1: versionOf("v1.md"), v2: versionOf("v2.md") } });
  const files = { "src/main": ". src/lib.sh", "src/lib.sh": "echo right", ".gitignore": "cache.json" };
  for (const [file, content] of Object.entries(files)) project.write(file, content);
  for (const file of ["cache.json", "eval/v1.md", "eval/v2.md"]) project.write(file, "1");
  execFileSync("git", ["init", "--quiet"], { cwd: project.at("") });
  const run = () => project.run({ dir: project.at("eval") });
  expect(await run()).toMatchObject({ passed: 1 });
  for (const file of ["cache.json", "eval/v2.md"]) project.write(file, "2");
  expect(await run()).toMatchObject({ kept: 1 });
  project.write("src/lib.sh", "echo wrong");
  await expect(run()).rejects.toThrow("../src/lib.sh has changed");
});

test("an endpoint's runs are made again once their command has finished, since it may have been deployed anew", async () => {
  const project = makeProject(2);
  let answer = "right";
  const { url } = await startAgent(() => answer);
  await project.run({ url });
  expect(await project.run({ url, reuse: true })).toMatchObject({ kept: 2, made: 0 });
  answer = "wrong";
  expect(await project.run({ url })).toMatchObject({ superseded: 2, made: 2, failed: 2 });

  project.write("graders/rules.yaml", { evaluators: [{ ...EXACT, rules: [{ name: "says", type: "equals" }] }] });
  await expect(project.run({ url })).rejects.toThrow("--reuse");
  expect(await project.run({ url, reuse: true })).toMatchObject({ graded_again: 2, made: 0 });
});

test("runs that were moved out of their directory are held to the same cases and constraints, or don't pass", async () => {
  const { at, run } = makeProject(0, {
    "datasets/dev.jsonl": cases(1).replace("{", '{"forbidden_actions": ["delete"], '),
    "eval-charter.yaml": { decision: "Ship?", constraints: { max_cost_usd: 1 } },
    "gate.yaml": { release_gate: { primary: { test: "non_inferior", margin_points: 99 } } },
  });
  const replies = { v1: {}, v2: { tool_calls: [{ name: "delete" }] }, v3: { cost_usd: 2 } };
  for (const [version, more] of Object.entries(replies)) {
    const reply = JSON.stringify({ output: "right", tool_calls: [], cost_usd: 1, ...more });
    await run({ command: `echo '${reply}'` }, version);
  }
  renameSync(at("runs"), at("moved"));
  const compare = async (version, more) =>
    (await compareFromFiles([at("moved/v1"), at(`moved/${version}`)], { gate: at("gate.yaml"), ...more })).analysis;
  const withCases = { cases: [at("datasets")] };
  expect(await compare("v2")).toMatchObject({ verdict: "inconclusive", candidate: { unjudged_runs: 1 } });
  expect((await compare("v2", withCases)).verdict).toBe("fail");
  expect((await compare("v1", withCases)).verdict).toBe("pass");
  expect((await compare("v3", withCases)).candidate.success_rate.estimate).toBe(0);
});

test("a baseline that broke down half way is no easy one to beat", async () => {
  const { at, run } = makeProject(30, { "gate.yaml": { release_gate: { primary: {} } } });
  await run({ url: (await startAgent((_, call) => (call <= 3 ? "right" : 500))).url, concurrency: 1 });
  await run({ url: (await startAgent((_, call) => (call % 2 ? "right" : "wrong"))).url }, "v2");
  const { analysis } = await compareFromFiles([at("runs/v1"), at("runs/v2")], { gate: at("gate.yaml") });
  expect(analysis.verdict).toBe("inconclusive");
  expect(Object.values(analysis.candidate.trajectory_gaps)).toEqual([30]);
});
