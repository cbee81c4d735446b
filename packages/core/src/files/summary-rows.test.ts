import { expect, test } from "vitest";
import { casesIn, executionsIn, labelsIn } from "../testing/read-file.ts";

const CASES = "id,user_goal,points\na,Hello,3\nb,Goodbye,4.5\n";
const doubted = (line) => expect.stringMatching(new RegExp(`^${line}: .*totals or a note`));

test.each([
  "Total,,7.5",
  "Total,2,7.5",
  "TOTAL:,2 cases,",
  'Gesamtergebnis,,"7,5"',
  "Total geral,,7.5",
  "合计,,7.5",
  "Итого,2,",
  ",Grand total,7.5",
  "Subtotal,,7.5\nAverage,,3.75",
  "\n* Points are estimates,,",
  "Fonte: CRM",
  "(2 rows)",
])("%j under a table is no record", async (foot) => {
  expect(await casesIn(CASES + foot)).toEqual(await casesIn(CASES));
});

test("nor is a subtotal between its groups, in any importer", async () => {
  const runs = await executionsIn("id,latency_ms\na,1\nb,2\nBills Total,3\nc,4\nd,5\nCards Total,9\nGrand Total,12");
  expect(runs.map(({ id }) => id)).toEqual(["a", "b", "c", "d"]);
  expect(await labelsIn("execution_id,value\na,4\nb,5\nMean,4.5")).toHaveLength(2);
});

test.each([
  [`${CASES}Total,99,`, 4],
  [`${CASES}Checked by the team`, 4],
  ["user_goal\nHello\nGoodbye\nTotal", 4],
  ["user_goal,expected_outcome\nHello,Hi\nBye,Bye\n\nChecked by the team,", 5],
  ['{"id":"a","user_goal":"Hi"}\n{"id":"Total","user_goal":1}', 2],
])("one that can't be told from a record is refused: %j", async (file, line) => {
  expect((await casesIn(file)).at(-1)).toEqual(doubted(line));
});

test.each([
  `${CASES}c,Total,7.5`,
  `${CASES}total,What is my total?,7.5`,
  `${CASES}order-total,2,7.5`,
  "user_goal,expected_outcome\nHello,Hi\nTotal,2\nBye,Bye",
  "user_goal,expected_outcome\nHello,Hi\nBye,Bye\nTotal,It is 5 euros",
  "user_goal\nHello\n\nNote: I have moved\n\nBye",
])("a record that only has such words is kept: %j", async (file) => {
  expect(await casesIn(file)).toEqual(Array(3).fill(expect.objectContaining({ id: expect.any(String) })));
});

test("a row of dashes under the header is no record", async () => {
  expect(await casesIn(CASES.replace("\n", "\n--,---,-\n"))).toEqual(await casesIn(CASES));
});
