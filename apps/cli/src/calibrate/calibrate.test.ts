import { join } from "node:path";
import { expect, test } from "vitest";
import { makeFolder, runCli, toJsonLines } from "../testing/run-cli.ts";
import { calibrateFile } from "./calibrate-file.ts";

const fileOf = (text, name = "labels.csv") => join(makeFolder({ [name]: text }), name);
const calibrate = async (text, options = {}, name = undefined) =>
  (await calibrateFile(fileOf(text, name), { human: ["human"], judge: "judge", ...options })).json;

test("labels match in any letter case, an empty judge cell is not judged, and slices have their own figures", async () => {
  const text =
    "\uFEFFTopic;Human;Judge\r\nbills;Good;GOOD\r\nbills;bad;Bad\r\n\r\ncards;good;fair\r\ncards;bad;\r\ncards;;good\r\n";
  const flags = [
    "--human",
    "human",
    "--judge",
    "judge",
    "--slice",
    "topic",
    "--scale",
    "Bad,fair,good",
    "--severe",
    "BAD",
  ];
  const { code, stdout } = await runCli(["calibrate", fileOf(text), ...flags, "--json"]);
  expect(code).toBe(0);
  expect(JSON.parse(stdout)).toMatchObject({
    items: 4,
    judged: 3,
    accuracy: 2 / 3,
    kappa: 0.5,
    weighted_kappa: 0.8,
    mean_absolute_error: 1 / 3,
    severe_recall: 0.5,
    unlabelled: 1,
    slices: [
      { slice: "bills", accuracy: 1 },
      { slice: "cards", accuracy: 0, judged: 1 },
    ],
  });
});

test("a data frame's 1.0 and NaN, and another way to say yes, change nothing", async () => {
  const expected = { items: 3, judged: 2, accuracy: 1, kappa: 1 };
  expect(await calibrate("human,judge\n1,1.0\n4,4.0\n2,NaN\n")).toMatchObject(expected);
  const records = [{ human: true, judge: "Yes" }, { human: false, judge: 0 }, { human: true }];
  expect(await calibrate(toJsonLines(records), {}, "labels.jsonl")).toMatchObject(expected);
});

test("a number or a slice is the same however it is typed, and a word among numbers is pointed out", async () => {
  const text = "topic,human,judge\nBills,5E+00,5\nBILLS,４,4\nbills,#VALUE!,4\n";
  expect(await calibrate(text, { slice: "topic" })).toMatchObject({
    slices: [{ slice: "Bills", items: 3, accuracy: 2 / 3 }],
    warnings: [expect.stringContaining('"#value!"')],
  });
});

test("a row of totals or of means is no item, and a label or a topic named so is", async () => {
  const text = "topic,human,judge\nbills,5,4\naverage,2,3\nTotal,7,7\nAverage,3.5,3.5\n";
  expect(await calibrate(text, { slice: "topic" })).toMatchObject({ items: 2 });
  expect(await calibrate("human,judge\ngood,average\naverage,average\naverage,\n")).toMatchObject({ items: 3 });
});

test("a status needs to know how the rows were chosen, and weighs them by their chance", async () => {
  // Every flag, and one pass in 50.
  const text = `human,judge,chance\n${"bad,bad,100%\n".repeat(60)}${"good,good,0.02\n".repeat(114)}${"bad,good,2%\n".repeat(6)}`;
  const severe = ["bad"];
  expect(await calibrate(text, { severe })).toMatchObject({ status: "too_few_labels", accuracy: 174 / 180 });
  expect((await calibrate(text, { severe, selection: "by_class" })).status).toBe("calibrated");
  const weighted = { severe, selection: "random", probability: "chance" };
  expect(await calibrate(text, weighted)).toMatchObject({
    status: "below_standard",
    severe_recall: expect.closeTo(60 / 360),
  });
  await expect(calibrate(`${text}good,good,\n`, weighted)).rejects.toMatchObject({ issues: [{ line: 182 }] });
});

test("a judge that scored nothing has unknown figures", async () => {
  expect(await calibrate("human,judge\na,\nb,\n")).toMatchObject({ items: 2, judged: 0, accuracy: null, kappa: null });
});

test("several people are compared with each other, and the judge with their majority", async () => {
  const text = "a,b,c,judge\nx,x,x,x\ny,y,x,y\nx,y,z,x\ny,y,y,x\n";
  expect(await calibrate(text, { human: ["a", "b", "c"] })).toMatchObject({
    items: 3,
    accuracy: 2 / 3,
    undecided: 1,
    reviewer_agreement: {
      fleiss_kappa: expect.closeTo(22 / 82),
      pairs: [{ columns: ["a", "b"], accuracy: 0.75 }, {}, {}],
    },
  });
});

test("a wrong column is answered with the real ones, and a label off the scale with its line", async () => {
  await expect(calibrate("id,human,gpt\n1,a,a\n")).rejects.toMatchObject({
    issues: [{ message: expect.stringContaining('"judge". Its columns are: id, human, gpt') }],
  });
  await expect(calibrate('{"human":1,"gpt":1}\n', {}, "labels.jsonl")).rejects.toThrow("Its fields are: human, gpt.");
  await expect(calibrate("human,judge\n1,2\n3,7\n", { scale: { min: 1, max: 5 } })).rejects.toMatchObject({
    issues: [{ line: 3, field: "judge", message: '"7" must be an integer from 1 to 5' }],
  });
});

test.each([{ judge: undefined }, { judge: "Human" }, { severe: ["c"] }])(
  "%j is bad usage, as in any command",
  async (options) => {
    await expect(calibrate("human,judge\na,b\n", options)).rejects.toMatchObject({ code: "bad_usage" });
  },
);
