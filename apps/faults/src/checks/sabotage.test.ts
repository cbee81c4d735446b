import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, test } from "vitest";

test(
  "the suite exits with 1 and names an execution that was really lost, and what each other check guards",
  { tags: ["long"] },
  async ({ signal }) => {
    const main = join(import.meta.dirname, "../main.ts");
    const { code, stdout } = await promisify(execFile)(process.execPath, [main, "--sabotage"], { signal }).catch(
      (error) => error,
    );
    expect(stdout).toMatch(/FAILED: \d+ violations/);
    expect(code).toBe(1);

    const subjectOf = (what) => stdout.match(new RegExp(`Sabotage ${what}: (.+)`))[1];
    const version = subjectOf("made an alert forget its breaches");
    for (const violation of [
      `${subjectOf("deleted an execution")} was acknowledged over \\w+, and is lost`,
      `${subjectOf("emptied a payload")} has changed`,
      `${subjectOf("stored an execution unasked")} is stored, and was never sent`,
      `${subjectOf("deleted an evaluation")} is in the sample, and is not evaluated`,
      `${subjectOf("changed a score")} has a score that the judge never gave`,
      `${version} had 1 breaches, and its alerts count 0`,
      `In the end the gate said "pass" of ${version}, where "fail" was due`,
      `The gate passed ${version}, although \\w+ breaches the policy`,
      `The decision ${subjectOf("deleted a decision")} on .+ is not stored`,
      "The audit log does not verify",
    ]) {
      expect(stdout).toMatch(new RegExp(violation));
    }
    expect(stdout.match(/is lost/g)).toHaveLength(1);
  },
  600_000,
);
