import { expect, test } from "vitest";
import { useTestInstall } from "#testing/test-install";
import { uncheckedRows } from "./sql.ts";
import { withLines } from "./with-lines.ts";

const { services } = await useTestInstall();
const read = (db, texts) => withLines(texts, (lines) => uncheckedRows(db)`SELECT line::int, content FROM ${lines}`);

test("texts arrive whole and in order, in a transaction or not, and side by side", async () => {
  const texts = ["ação 🙂", "", JSON.stringify('a "line"\nand \\ \0'), "x".repeat(500_000)];
  const expected = texts.map((content, index) => ({ line: index + 1, content }));
  expect(await Promise.all([read(services.db, texts), services.db.$transaction((tx) => read(tx, ["other"]))])).toEqual([
    expected,
    [{ line: 1, content: "other" }],
  ]);
  expect(await read(services.db, [])).toEqual([]);
});
