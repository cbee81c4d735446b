import { expect, test } from "vitest";
import { canonicalJson, parseJson } from "./json.ts";

test.each(["12345678901234567890", "-0.12345678901234567890", "1e400", "-1.5E-400", "123456789012345e+300"])(
  "%s keeps its digits wherever a number can stand",
  (number) => {
    for (const place of ["N", " \n N", "[N]", "[0,\tN]", '{"a":N}', '{"a" :\r\n N}']) {
      const text = place.replace("N", number);
      expect(JSON.stringify(parseJson(text))).toBe(text.replace(/\s/g, ""));
    }
  },
);

test("canonical JSON sorts keys as text, and leaves out what is undefined", () => {
  const value = { b: [undefined, {}, []], 9: "", 10: null, gone: undefined, a: parseJson("1e400") };
  expect(canonicalJson(value)).toBe('{"10":null,"9":"","a":1e400,"b":[null,{},[]]}');
});
