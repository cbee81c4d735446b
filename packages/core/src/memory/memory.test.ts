import { expect, test } from "vitest";
import { mergeGuidelines, withEpisodes, withoutLabels } from "./change-memory.ts";
import { makeEpisode, snapshotOf } from "./make-episode.ts";
import { digestMemory, memorySettingsSchema, vectorFromBytes, vectorToBytes } from "./memory.ts";

const settings = memorySettingsSchema.parse({});
const measure = { name: "solved", type: "integer", min: 1, max: 5 };
const episode = (label_id, id = label_id, more = {}) =>
  makeEpisode(
    {
      label_id,
      execution: { id, agent: "a", output: id },
      measure,
      value: 2,
      rationale: null,
      judge_value: null,
      ...more,
    },
    settings,
  );
const found = (text, ...source_label_ids) => ({ measure: "solved", text, source_label_ids });
const memory = {
  settings,
  episodes: ["a", "b", "c"].map((id) => episode(id)),
  guidelines: mergeGuidelines([], [found("Shared.", "a", "b"), found("Alone.", "c")], 50),
};
const sourcesIn = ({ guidelines }) => Object.fromEntries(guidelines.map((one) => [one.text, one.source_label_ids]));

test("a guideline goes with its last source, even over two removals", () => {
  const once = withoutLabels(memory, ["a"]);
  expect(sourcesIn(once)).toEqual({ "Shared.": ["b"], "Alone.": ["c"] });
  expect(sourcesIn(withoutLabels(once, ["b"]))).toEqual({ "Alone.": ["c"] });
});

test("a repeated label adds nothing, and a changed one replaces the old and what rested on it", () => {
  const next = withEpisodes(memory, [episode("a"), episode("c2", "c"), episode("d")]);
  expect(next.episodes.map(({ label_id }) => label_id)).toEqual(["a", "b", "c2", "d"]);
  expect(sourcesIn(next)).toEqual({ "Shared.": ["a", "b"] });
});

test("a duplicate adds its sources, an edit outlives its first wording, and the cap keeps the best supported", () => {
  const edited = memory.guidelines.map((one) =>
    one.text === "Alone." ? { ...one, text: "Mine.", edited: true } : one,
  );
  const guidelines = mergeGuidelines(edited, [found(" SHARED", "d"), found("Alone.", "e"), found("New.", "f")], 2);
  expect(sourcesIn({ guidelines })).toEqual({ "Mine.": ["c", "e"], "Shared.": ["a", "b", "d"] });
});

test("the digest ignores order, and follows a vector's every bit", () => {
  const withVector = (x) => digestMemory({ ...memory, episodes: [{ ...episode("a"), vector: Float32Array.of(1, x) }] });
  expect(digestMemory({ ...memory, episodes: memory.episodes.toReversed() })).toBe(digestMemory(memory));
  expect(withVector(0.5)).not.toBe(withVector(0.5000001));
  const unaligned = Buffer.concat([Buffer.of(9), vectorToBytes(Float32Array.of(1, -2))]).subarray(1);
  expect([...vectorFromBytes(unaligned)]).toEqual([1, -2]);
});

test("a judge that gave no score was neither right nor wrong", () => {
  expect([null, 2, 3].map((judge_value) => episode("a", "a", { judge_value }).judge_was_wrong)).toEqual([
    null,
    false,
    true,
  ]);
});

test("a snapshot holds a conversation and its tool calls, and is bounded and storable", () => {
  const messages = [
    { role: "user", content: "Where is it?" },
    { role: "assistant", tool_calls: [{ id: "1", function: { name: "track", arguments: '{"order":7}' } }] },
    { role: "tool", tool_call_id: "1", content: "In Porto" },
    { role: "assistant", content: "It is in Porto." },
  ];
  expect(snapshotOf({ id: "x", agent: "a", messages }, settings)).toEqual({
    input: "user: Where is it?",
    output: 'tool track({"order":7}) -> In Porto\nIt is in Porto.',
  });
  const { output } = snapshotOf({ id: "x", agent: "a", output: `\0${"😀".repeat(9000)}end` }, settings);
  expect(output.length).toBeLessThanOrEqual(1500);
  expect(output).toMatch(/^\uFFFD😀.*cut to fit.*end$/su);
});
