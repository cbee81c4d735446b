import { listAttachments } from "@crivo/core/attachments/reference";
import { sampleValue } from "@crivo/core/sampling/decide-sampling";
import { describe, expect, it } from "vitest";
import { eraseExecutions } from "#evidence/erasure/erase-executions";
import { updatePrivacy } from "#governance/settings/privacy-settings";
import { getAttachment } from "#pipeline/attachments/get-attachment";
import { explainSampling } from "#pipeline/executions/explain-sampling";
import { previewEvaluator } from "#quality/evaluators/preview-evaluator";
import { testEvaluator } from "#quality/evaluators/test-evaluator";
import { MAX_TURNS } from "#records/subjects/conversations";
import { evaluator } from "#testing/fixtures";
import { ENDS, searching, stepJudge, talkJudge, turn } from "#testing/subjects";
import { useTestInstall } from "#testing/test-install";
import { getSubject } from "./get-subject.ts";
import { getConversation } from "./read-conversation.ts";

const { newOrg } = await useTestInstall();
const definitionOf = ({ name: _, sampling: __, ...definition }) => definition;
const wordsOf = ({ turns }) => turns.data.map(({ messages }) => messages?.map(({ content }) => content) ?? null);
const saidIn = (at) => [
  { role: "user", content: `asks ${at}` },
  { role: "assistant", content: `says ${at}` },
];

describe("reading a conversation", () => {
  it("gives each turn what it added, in order and by pages, though nothing scores it", async () => {
    const org = await newOrg();
    const id = "a/b ?é";
    await org.send([2, 0, 1].map((at) => turn(id, at, { messages: [0, 1, 2].slice(0, at + 1).flatMap(saidIn) })));
    const first = await getConversation(org.admin, { id, page_size: 2 });
    expect(first).toMatchObject({ state: "open", versions: ["v1"], revisions: [], turns: { total: 3 } });
    expect(wordsOf(first)).toEqual([
      ["asks 0", "says 0"],
      ["asks 1", "says 1"],
    ]);
    org.advanceClock(601_000);
    const second = await getConversation(org.admin, { id, page_size: 2, page: 2 });
    expect([second.state, wordsOf(second)]).toEqual(["idle", [["asks 2", "says 2"]]]);
  });

  it("puts each score with its turn or its revision", async () => {
    const org = await newOrg();
    await org.apply({ evaluators: [talkJudge(), evaluator({ name: "each" }), stepJudge({ name: "steps" })] });
    await org.judged([{ ...searching("first", ["hit"]), conversation_id: "one", ...ENDS }]);
    await org.judged([turn("one", 1, ENDS)]);
    const { turns, revisions, state } = await getConversation(org.admin, { id: "one" });
    expect(turns.data.map(({ evaluations }) => evaluations.map(({ unit }) => unit))).toEqual([
      ["execution", "step"],
      ["execution"],
    ]);
    expect([state, revisions]).toMatchObject([
      "ended",
      [
        { turns: 2, superseded: false, evaluations: [{ status: "scored" }] },
        { turns: 1, superseded: true, evaluations: [{ superseded: true }] },
      ],
    ]);
  });

  it("shows nothing of another agent, of an erased turn or of what is masked since", async () => {
    const org = await newOrg();
    const id = "ana@example.com";
    const turns = [0, 1].map((at) => turn(id, at, { id: `turn-${at}`, input: id }));
    await org.send([...turns, turn(id, 2, { id: "theirs", agent: "sales" })]);
    await expect(getConversation(org.admin, { id })).rejects.toMatchObject({ details: [{ field: "agent" }] });
    const key = await org.key(["read"], ["sales"]);
    await expect(getConversation(key, { id, agent: "support" })).rejects.toMatchObject({ code: "not_found" });
    await expect(getConversation(key, { id, execution_id: "turn-0" })).rejects.toMatchObject({ code: "not_found" });

    await eraseExecutions(org.admin, { filter: { ids: ["turn-0"] }, reason: "Asked." });
    await updatePrivacy(org.admin, { masking: { kinds: ["email"] } });
    const read = await getConversation(org.admin, { id, agent: "support" });
    expect(read.turns.data).toMatchObject([
      { erased: { cause: "request" }, messages: null },
      { messages: { length: 2 } },
    ]);
    expect(JSON.stringify(read)).not.toContain(id);
  });

  it("pages one that is too long for any evaluator", async () => {
    const org = await newOrg();
    const turns = Array.from({ length: MAX_TURNS + 1 }, (_, at) => turn("long", at));
    for (let at = 0; at < turns.length; at += 1000) await org.send(turns.slice(at, at + 1000));
    const read = await getConversation(org.admin, { id: "long", page: MAX_TURNS, page_size: 1 });
    expect([read.too_large, wordsOf(read)]).toEqual([true, [[`asks ${MAX_TURNS}`, `says ${MAX_TURNS}`]]]);
  });
});

it("gives a judge and a reader the files of every turn", async () => {
  const org = await newOrg();
  await org.apply({ evaluators: [talkJudge({ attachments: ["images"] })] });
  const pictures = [0, 1].map((at) =>
    Buffer.concat([Buffer.from("89504e470d0a1a0a", "hex"), Buffer.alloc(2000, at + 1)]),
  );
  const showing = (picture) => [
    {
      role: "user",
      content: [{ type: "image_url", image_url: { url: `data:image/png;base64,${picture.toString("base64")}` } }],
    },
  ];
  await org.judged(
    pictures.map((picture, at) =>
      turn("one", at, { input: undefined, messages: showing(picture), conversation_ended: at === 1 }),
    ),
  );
  const [{ id, status }] = await org.evaluations();
  expect(status).toBe("scored");
  for (const picture of pictures)
    expect(JSON.stringify(org.judge.requests[0].body)).toContain(picture.toString("base64"));
  const [{ digest }] = listAttachments((await getSubject(org.admin, { id })).content);
  expect((await getAttachment(org.admin, { id: "one/1", digest })).content).toEqual(pictures[0]);
  await expect(getSubject(await org.key(["read"], ["sales"]), { id })).rejects.toMatchObject({ code: "not_found" });
});

it("tries and previews a definition on its own unit, and stores nothing for it", async () => {
  const org = await newOrg();
  await org.send([turn("one", 0), turn("one", 1), turn("one", 2), searching("run", ["first", "second"])]);
  const [whole, step] = [talkJudge(), stepJudge()].map(definitionOf);
  expect(await testEvaluator(org.admin, { definition: whole, execution_id: "one/0" })).toMatchObject({
    conversation_id: "one",
    turns: 3,
  });
  expect(org.judge.requests.at(-1).prompt).toMatch(/asks 0.*says 2/s);
  expect(await testEvaluator(org.admin, { definition: step, execution_id: "run", step: "call-3" })).toMatchObject({
    step: { id: "call-3" },
  });
  expect(org.judge.requests.at(-1).prompt).toContain(">second<");
  await expect(testEvaluator(org.admin, { definition: { ...step, steps: { name: "none" } } })).rejects.toThrow(
    "no recent run",
  );

  for (const definition of [whole, step]) {
    const preview = await previewEvaluator(org.admin, { definition, sampling: { rate: 1 } });
    expect(preview).toMatchObject({ examined: 2, volume: { executions: 4, subjects: 2, sampled: 2 } });
  }
  expect(await org.services.db.execution.count({ where: { org_id: org.orgId } })).toBe(4);
});

it("explains a turn's sampling by its conversation", async () => {
  const org = await newOrg();
  await org.apply({ evaluators: [talkJudge({ sampling: { rate: 0, always: ["error"] } })] });
  const explain = async () => (await explainSampling(org.admin, { id: "one/0" })).evaluators;
  await org.judged([turn("one", 0, { outcome: "error" })]);
  expect(await explain()).toMatchObject([{ unit: "conversation", decision: "awaiting_sweep" }]);
  await org.judged([turn("one", 1, { ...ENDS, outcome: "success" })]);
  expect(await explain()).toMatchObject([{ decision: "always", sampling: { value: sampleValue("", "one") } }]);
});
