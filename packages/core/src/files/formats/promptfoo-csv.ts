import { Row } from "./row.ts";

const EXPECTED = /^__expected\d*$/;
/** A type before a colon, or one that needs no value. promptfoo takes any other text for `equals`. */
const ASSERTION = /^([a-z][a-z0-9-]+)(?:\(([\d.]+)\))?:(?!\/\/)\s*(.*)$|^((?:not-)?(?:is|contains)-[a-z-]+)$/s;

export const isTestTable = ({ fields }: Row): boolean => Object.keys(fields).some((name) => EXPECTED.test(name));

/** A row of promptfoo's CSV, as the test that its JSON would hold. Every column without `__` is a variable. */
export function toTest({ fields }: Row): Row {
  const cells = Object.entries(fields);
  const under = (prefix: RegExp): object =>
    Object.fromEntries(cells.flatMap(([name, cell]) => (prefix.test(name) ? [[name.replace(prefix, ""), cell]] : [])));
  return new Row({
    description: fields.__description,
    vars: under(/^(?!__)/),
    assert: cells.filter(([name]) => EXPECTED.test(name)).map(([, cell]) => toAssertion(String(cell).trim())),
    metadata: under(/^__metadata:/),
  });
}

function toAssertion(text: string): object {
  const [, type, threshold, value, bareType] = ASSERTION.exec(text) ?? [];
  if (bareType) return { type: bareType };
  return type ? { type, value, threshold: threshold && Number(threshold) } : { type: "equals", value: text };
}
