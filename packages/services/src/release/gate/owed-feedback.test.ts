import { expect, test } from "vitest";
import { listAlerts } from "#records/alerts/read-alerts";
import { noThumbsDown, say, thumbs } from "#testing/feedback";
import { runs } from "#testing/fixtures";
import { useMovableClocks } from "#testing/model/clocks";
import { useTestInstall } from "#testing/test-install";
import { expectWaitedBundleToAgree } from "#testing/verify-promotion";

// Under live traffic, some feedback is never due yet.

const { newOrg, databaseUrl } = await useTestInstall();
const setHour = await useMovableClocks(databaseUrl);

const idsOf = (some: { id: string }[]) => some.map(({ id }) => id);
const owed = (more: object = {}) => thumbs({ expected_within: "2d", ...more });
const ends = (name: string, count: number) =>
  runs(count, "v1").map((run, at) => ({ ...run, conversation_id: `${name}-${at}`, conversation_ended: true }));

async function owing(definition: object, rule: object = {}) {
  await setHour(0);
  const org = await newOrg();
  await org.apply({ evaluators: [owed(definition)], policies: [noThumbsDown(rule)] });
  return org;
}

test.each(["execution", "conversation"])(
  "with a cutoff, the %ss that were due decide alone, and the younger can only block",
  async (unit) => {
    const org = await owing({ unit });
    const [due, young] = [ends("due", 10), ends("young", 10)];
    await org.send([...due, { agent: "support", version: "v1", id: "began", conversation_id: "young-0" }]);
    await say(org.admin, idsOf(due.slice(2)), true);
    if (unit === "execution") await say(org.admin, ["began"], true);
    await setHour(49);
    await org.send(young);
    await say(org.admin, idsOf(young.slice(1, 6)), true);
    expect((await org.waitForGate("v1")).codes).toEqual(["feedback_pending", "unjudged"]);

    await say(org.admin, idsOf(due), true);
    expect((await org.gate("v1")).codes).toEqual(["feedback_pending"]);
    await org.apply({ evaluators: [owed({ unit, task: "Was it liked?" })] });
    const waivers = [{ code: "not_due", executions: 10 }];
    expect(await org.waitForGate("v1")).toMatchObject({ verdict: "pass", waivers });
    await expectWaitedBundleToAgree(org, "v1");

    // Early answers would fill its window, so it must go on waiting, though its evaluator's other policy need not.
    await org.apply({ policies: [noThumbsDown({ name: "a-window", over: { evaluations: 14, share: 0.1 } })] });
    expect((await org.waitForGate("v1")).codes).toEqual(["feedback_pending"]);
    await say(org.admin, idsOf(young.slice(-1)), false);
    expect((await org.waitForGate("v1")).codes).toContain("blocking_alert");
  },
);

test("a version whose runs are all young waits for their feedback, and is not told to have more judged", async () => {
  const org = await owing({});
  await org.send(runs(12, "v1"));
  const remedy = expect.stringMatching(/^Send the feedback/);
  expect((await org.waitForGate("v1")).reasons).toMatchObject([
    { code: "insufficient_evidence", remedy },
    { code: "feedback_pending", remedy },
  ]);
});

test.each([
  [true, "pass"],
  [false, "fail"],
])("bounds on feedback that is %s decide and alert, however much is still owed", async (liked, verdict) => {
  const org = await owing({}, { risk: { at_most: 0.6 } });
  const due = runs(12, "v1");
  await org.judged(due);
  await setHour(48);
  await org.judged(runs(30, "v1"));
  await say(org.admin, idsOf(due), liked);
  expect((await listAlerts(org.admin, {})).data).toHaveLength(liked ? 0 : 1);
  expect(await org.waitForGate("v1")).toMatchObject({ verdict, risks: [{ runs: 12, unknown: 0, verdict }] });
  if (liked) await expectWaitedBundleToAgree(org, "v1");
});
