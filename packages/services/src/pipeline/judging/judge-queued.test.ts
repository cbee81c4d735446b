import { expect, test, vi } from "vitest";
import { eraseExecutions } from "#evidence/erasure/erase-executions";
import { runSweep } from "#operate/jobs/run-sweep";
import { getEvaluation } from "#pipeline/evaluations/get-evaluation";
import { dismissEvaluations, retryEvaluations } from "#pipeline/evaluations/settle-unjudged";
import { requestSweep } from "#pipeline/sweeps/request-sweep";
import { listAlerts } from "#records/alerts/read-alerts";
import { evaluator, GOVERNED, provider, runs, verdict } from "#testing/fixtures";
import { useTestInstall } from "#testing/test-install";
import { judgeQueued } from "./judge-queued.ts";

const { newOrg } = await useTestInstall();
const PATIENTLY = { timeout: 30_000 };

async function governedOrg(options = {}, file = GOVERNED) {
  const org = await newOrg(options);
  await org.apply(file);
  const { id: providerId } = await org.services.db.provider.findFirstOrThrow({ where: { org_id: org.orgId } });
  return {
    ...org,
    /** One worker's turn at the provider. */
    deliverJob: (stopping = new AbortController().signal) => judgeQueued(org.services, providerId, stopping),
    async queue(executions) {
      await org.send(executions);
      await runSweep(org.services, (await requestSweep(org.admin, {})).id);
    },
    async onlyEvaluation() {
      const rows = await org.evaluations();
      expect(rows).toHaveLength(1);
      return getEvaluation(org.admin, { id: rows[0].id });
    },
    alerts: async () => (await listAlerts(org.admin, {})).data,
  };
}

/** Gives these replies in turn, and the last one from then on. */
const inTurn = (...replies) => ({ answer: () => (replies.length > 1 ? replies.shift() : replies[0]) });

test("a judgment keeps the verdict as it came, the tokens, the prices and the exact cost", async () => {
  const text = `Here it is:\n\`\`\`json\n${verdict(4, "Solved, with a NUL \0 and ação.")}\n\`\`\`\n`;
  const usage = { input_tokens: 1000, cached_input_tokens: 800, output_tokens: 3 };
  const prices = { "stand-in": { input: 0.1, cached_input: 0.01, output: 0.2 } };
  const org = await governedOrg({ ...inTurn({ text, usage }), provider: { prices } });
  await org.judged(runs(1, "v1"));

  expect(await org.onlyEvaluation()).toMatchObject({
    status: "scored",
    scores: { solved: 4 },
    rationale: "Solved, with a NUL \0 and ação.",
    raw_verdict: text,
    usage,
    // 200 × 0.1 + 800 × 0.01 + 3 × 0.2, in millionths.
    cost_usd: "0.0000286",
    attempts: [{ outcome: "verdict", prices: { input: "0.1", cached_input: "0.01", output: "0.2" } }],
  });
});

test("the prompt shown is the one that was sent, even after a new version", async () => {
  const org = await governedOrg();
  await org.judged(runs(1, "v1", "score:5 and {{ agent }}"));
  await org.apply({ evaluators: [evaluator({ prompt: "Quite another prompt: {{ output }}" })] });
  await org.sweep();

  const { rendered_prompt, evaluator_version } = await org.onlyEvaluation();
  expect(evaluator_version).toBe(1);
  expect(rendered_prompt).toEqual(org.judge.requests[0].body.messages);
  expect(rendered_prompt.at(-1).content).toContain("score:5 and {{ agent }}");
});

test("with Anthropic the system message comes first, and the model that answered is kept", async () => {
  const org = await governedOrg(inTurn({ text: verdict(5), model: "stand-in-2" }));
  await org.apply({ providers: [provider(org.judge.url, { type: "anthropic", base_url: org.judge.url })] });
  await org.judged(runs(1, "v1"));

  const [{ body }] = org.judge.requests;
  expect(await org.onlyEvaluation()).toMatchObject({
    rendered_prompt: [{ role: "system", content: body.system }, ...body.messages],
    answering_model: "stand-in-2",
  });
});

test.each([
  ["the model has no price", { provider: { prices: {} } }],
  ["the provider reports no usage", inTurn({ text: verdict(5), usage: null })],
])("the cost is unknown, not zero, when %s", async (_, options) => {
  const org = await governedOrg(options);
  await org.judged(runs(1, "v1"));
  expect(await org.onlyEvaluation()).toMatchObject({ status: "scored", cost_usd: null });
});

test("an evaluation shows the judge's reasoning, and is scored by what came after it", async () => {
  const org = await governedOrg(inTurn({ text: `${verdict(2)}</think>${verdict(4)}`, reasoning: "Hm." }));
  await org.judged(runs(1, "v1"));
  const reasoning = `Hm.\n\n${verdict(2)}`;
  expect(await org.onlyEvaluation()).toMatchObject({ scores: { solved: 4 }, reasoning, attempts: [{ reasoning }] });
});

test("a prompt that the server cut gives no score, and is not sent again", async () => {
  const org = await governedOrg(inTurn({ text: verdict(5), usage: { input_tokens: 2048 } }));
  await org.judged([{ id: "long", agent: "support", version: "v1", output: "It went on. ".repeat(2000) }]);
  await org.sweep();
  expect(await org.onlyEvaluation()).toMatchObject({ status: "error", error: { code: "prompt_cut" }, attempts: [{}] });
});

test("an invalid reply is asked once more, and both attempts are paid for", async () => {
  const org = await governedOrg(inTurn("It looks fine.", verdict(3)));
  await org.judged(runs(1, "v1"));
  expect(await org.onlyEvaluation()).toMatchObject({
    scores: { solved: 3 },
    cost_usd: "0.006",
    usage: { input_tokens: 2000, output_tokens: 200 },
    attempts: [{ outcome: "invalid", raw_verdict: "It looks fine." }, { outcome: "verdict" }],
  });
});

test.each([
  ["prose", "It looks fine."],
  ["a score out of range", verdict(0)],
  ["an abstention that is not allowed", verdict(null)],
  ["a verdict that was cut off", { text: verdict(1), cut: true }],
])("%s, given twice, is an error that counts neither for nor against the agent", async (_, reply) => {
  const org = await governedOrg(inTurn(reply));
  await org.judged(runs(1, "v1"));
  await org.sweep();
  expect(await org.onlyEvaluation()).toMatchObject({ status: "error", scores: null, cost_usd: "0.006" });
  expect(org.judge.requests).toHaveLength(2);
  expect(await org.alerts()).toEqual([]);
});

test("an allowed abstention is no score and breaches nothing", async () => {
  const measures = [{ name: "solved", type: "integer", min: 1, max: 5, may_abstain: true }];
  const org = await governedOrg({}, { ...GOVERNED, evaluators: [evaluator({ measures })] });
  await org.judged(runs(1, "v1", "score:null"));
  expect(await org.onlyEvaluation()).toMatchObject({ status: "abstained", scores: { solved: null }, breaches: [] });
});

test.each([429, 503])("a %i is an error after max_attempts, and a later sweep tries again", async (status) => {
  const org = await governedOrg(inTurn({ status }, { status }, verdict(5)));
  await org.judged(runs(1, "v1"));
  expect(await org.onlyEvaluation()).toMatchObject({ status: "error", scores: null });
  expect(org.judge.requests).toHaveLength(2);

  await org.sweep();
  expect(await org.onlyEvaluation()).toMatchObject({
    status: "scored",
    error: null,
    attempts: [{ outcome: "transient" }, { outcome: "transient" }, { outcome: "verdict" }],
  });
  expect(new Set(org.judge.requests.map(({ prompt }) => prompt)).size).toBe(1);
});

test("Retry-After is honoured", async () => {
  const org = await governedOrg(inTurn({ status: 429, headers: { "retry-after": "600" } }, verdict(5)));
  await org.queue(runs(1, "v1"));
  await org.deliverJob();
  org.advanceClock(500_000);
  await org.deliverJob();
  expect(await org.onlyEvaluation()).toMatchObject({ status: "queued", attempts: [{ outcome: "transient" }] });

  org.advanceClock(101_000);
  await org.deliverJob();
  expect(await org.onlyEvaluation()).toMatchObject({ status: "scored" });
});

test.each([
  ["for its turn", verdict(5)],
  ["out a Retry-After", { status: 429, headers: { "retry-after": "1" } }],
])("what is erased while the dispatcher waits %s is not sent", async (_, firstReply) => {
  const org = await governedOrg({
    provider: { concurrency: 1 },
    async answer() {
      if (org.judge.requests.length > 1) return verdict(5);
      await eraseExecutions(org.admin, { filter: { agent: "support" }, reason: "Asked for" });
      return firstReply;
    },
  });
  await org.queue(runs(4, "v1"));
  await org.deliverJob();
  expect(org.judge.requests).toHaveLength(1);
  expect((await org.evaluations({ status: "error" })).length).toBeGreaterThanOrEqual(3);
});

test("sweeps leave an outage alone once it has been dismissed", async () => {
  const org = await governedOrg({ provider: { max_attempts: 1 } });
  await org.judged(runs(1, "v1", "status:500"));
  expect(await dismissEvaluations(org.admin, { filter: {}, reason: "Known outage" })).toEqual({ dismissed: 1 });
  await org.sweep();
  expect(org.judge.requests).toHaveLength(1);
});

test.each([400, 401, 404])("a %i is an error at once, shows its cause and waits for a person", async (status) => {
  const org = await governedOrg(inTurn({ status, text: "The provider's own words" }, verdict(5)));
  await org.judged(runs(1, "v1"));
  await org.sweep();
  expect((await org.onlyEvaluation()).error?.message).toContain("The provider's own words");
  expect(org.judge.requests).toHaveLength(1);

  expect(await retryEvaluations(org.admin, { filter: { status: "error" } })).toEqual({ retried: 1 });
  await org.work();
  expect(await org.onlyEvaluation()).toMatchObject({ status: "scored" });
});

test("a provider that quotes the key in its error does not get it stored", async () => {
  const org = await governedOrg(inTurn({ status: 401, text: "Incorrect key: key-for-the-stand-in" }));
  await org.judged(runs(1, "v1"));
  const evaluation = await org.onlyEvaluation();
  expect(evaluation.status).toBe("error");
  expect(JSON.stringify(evaluation)).not.toContain("key-for-the-stand-in");
});

test("a variable that resolves to nothing is an error that names it, with no call made", async () => {
  const org = await governedOrg();
  await org.judged([{ id: "silent", agent: "support" }]);
  expect((await org.onlyEvaluation()).error?.message).toContain("output");
  expect(org.judge.requests).toEqual([]);
});

test("a job delivered twice while two sweeps overlap gives one evaluation and one breach", async () => {
  const org = await governedOrg();
  await org.send(runs(1, "v1", "score:1"));
  const sweeps = [await requestSweep(org.admin, {}), await requestSweep(org.admin, {})];
  await Promise.all([...sweeps, ...sweeps].map(({ id }) => runSweep(org.services, id)));
  await Promise.all([org.deliverJob(), org.deliverJob()]);
  await org.deliverJob();

  expect(await org.onlyEvaluation()).toMatchObject({ breaches: [{ action: "block" }] });
  expect(await org.alerts()).toMatchObject([{ breaches: 1 }]);
  expect(org.judge.requests).toHaveLength(1);
});

test("a worker that was taken for dead can't overwrite the result of the next, and its call is still paid for", async () => {
  const late = Promise.withResolvers();
  const org = await governedOrg(inTurn(late.promise, verdict(5)));
  await org.queue(runs(1, "v1"));
  const stalled = org.deliverJob();
  await vi.waitFor(() => expect(org.judge.requests).toHaveLength(1), PATIENTLY);
  await org.services.db.lease.deleteMany();
  await org.deliverJob();
  late.resolve(verdict(1));
  await stalled;

  expect(await org.onlyEvaluation()).toMatchObject({
    scores: { solved: 5 },
    raw_verdict: verdict(5),
    cost_usd: "0.006",
  });
  expect(await org.alerts()).toEqual([]);
});

test("a provider's concurrency is reached and never passed, across two workers", async () => {
  const release = Promise.withResolvers();
  const calls = { open: 0, most: 0 };
  async function answer() {
    calls.most = Math.max(calls.most, ++calls.open);
    await release.promise;
    calls.open--;
    return verdict(5);
  }
  const org = await governedOrg({ answer, provider: { concurrency: 3 } });
  await org.queue(runs(40, "v1"));
  const first = org.deliverJob();
  await vi.waitFor(() => expect(calls.open).toBe(3), PATIENTLY);
  const second = org.deliverJob();
  await Promise.race([second, vi.waitUntil(() => calls.most > 3, PATIENTLY).catch(() => {})]);
  release.resolve();
  await Promise.all([first, second]);

  expect(calls.most).toBe(3);
  expect(await org.evaluations({ status: "scored" })).toHaveLength(40);
  expect(org.judge.requests).toHaveLength(40);
});

test("results commit as they arrive, and a stopped worker leaves the rest queued", async () => {
  const held = Promise.withResolvers();
  const org = await governedOrg({ ...inTurn(verdict(5), held.promise), provider: { concurrency: 1 } });
  await org.queue(runs(5, "v1"));
  const stopping = new AbortController();
  const worker = org.deliverJob(stopping.signal);
  await vi.waitFor(async () => {
    expect(await org.evaluations({ status: "scored" })).toHaveLength(1);
    expect(org.judge.requests).toHaveLength(2);
  }, PATIENTLY);
  stopping.abort();
  held.resolve(verdict(5));
  await worker;
  expect(await org.evaluations({ status: "queued" })).toHaveLength(3);

  await org.deliverJob();
  expect(await org.evaluations({ status: "scored" })).toHaveLength(5);
  expect(org.judge.requests).toHaveLength(5);
});

test("`always` work is judged first, though it came last", async () => {
  const evaluators = [evaluator({ sampling: { rate: 1, always: ["failure"] } })];
  const org = await governedOrg({ provider: { concurrency: 1 } }, { evaluators });
  await org.queue(runs(18, "v1", "ordinary"));
  await org.queue(runs(2, "v1", "urgent", { outcome: "failure" }));
  await org.deliverJob();
  expect(org.judge.requests.map(({ prompt }) => prompt.includes("urgent"))).toEqual([
    true,
    true,
    ...Array(18).fill(false),
  ]);
});
