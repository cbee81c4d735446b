import { expect, test } from "vitest";
import { policyRuleSchema } from "../policies/policy.ts";
import { checkAgainst, describeIssue } from "../values/issues.ts";

const RULE = { evaluator: "honesty", measure: "truthful", when: "equals", threshold: false, action: "block" };
const check = (risk, more = {}) => checkAgainst(policyRuleSchema, { ...RULE, risk, ...more });

test("a limit is a percentage or a share, at 95% confidence and on the truth unless it says otherwise", () => {
  for (const at_most of ["5%", 0.05])
    expect(check({ at_most }).value.risk).toEqual({ at_most: 0.05, confidence: 0.95, basis: "truth" });
  const other = check({ at_most: "0.1%", confidence: "99.99%", basis: "judged" }, { action: "alert" });
  expect(other.value.risk).toEqual({ at_most: 0.001, confidence: expect.closeTo(0.9999, 9), basis: "judged" });
});

test.each([
  [{ at_most: 0 }, {}, /risk\.at_most.*no sample can show a rate of 0/],
  [{ at_most: "0%" }, {}, /risk\.at_most.*no sample can show a rate of 0/],
  [{ at_most: "0.05%" }, {}, /risk\.at_most.*at least 0\.1%/],
  [{ at_most: "100%" }, {}, /risk\.at_most/],
  [{ at_most: 5 }, {}, /risk\.at_most/],
  [{}, {}, /risk\.at_most/],
  [{ at_most: "5%", confidence: "50%" }, {}, /risk\.confidence.*from 80% to 99\.99%/],
  [{ at_most: "5%", confidence: "100%" }, {}, /risk\.confidence.*from 80% to 99\.99%/],
  [{ at_most: "5%", basis: "labels" }, {}, /risk\.basis.*judged/],
  [{ at_most: "5%", confidense: "99%" }, {}, /confidense/],
  [{ at_most: "5%" }, { over: { evaluations: 100, share: "5%" } }, /risk.*can't be used with over/],
  [{ at_most: "5%" }, { action: "log" }, /risk.*needs the action alert or block/],
])("%j with %j is refused for one cause", (risk, more, cause) => {
  expect(check(risk, more).issues.map((issue) => `${issue.field} ${describeIssue(issue)}`)).toEqual([
    expect.stringMatching(cause),
  ]);
});
