// Puts each fault back, in memory only, and fails unless the random histories catch it.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createVitest, type TestCase } from "vitest/node";
import { TEST_OPTIONS } from "../../../../vitest.config.ts";
import { setup } from "../../../cli/src/serve/testing/global-setup.ts";
import { MUTATIONS, type Mutation } from "./mutations.ts";

const ROOT = join(import.meta.dirname, "../../../..");
const TEST = "packages/services/src/release/gate/random-histories.test.ts";

const pathOf = ({ file }: Mutation): string => join(ROOT, "packages", file);

function findMisfit(mutation: Mutation): string[] {
  const places = readFileSync(pathOf(mutation), "utf8").split(mutation.from).length - 1;
  return places === 1 ? [] : [`${mutation.name} no longer applies: ${mutation.file} has its text ${places} times`];
}

type Outcome = { passed: number; failures: string[]; caught?: string };

/** Gives the first line of each failure, up to the first that shows the mutation's symptom. */
async function runHistories(among: Mutation[], mutation?: Mutation): Promise<Outcome> {
  const outcome: Outcome = { passed: 0, failures: [] };
  function onTestCaseResult(test: TestCase): void {
    const { state, errors = [] } = test.result();
    if (state === "passed") outcome.passed++;
    for (const { message } of errors) {
      const failure = `${test.name}\n    ${message.split("\n")[0]}`;
      outcome.failures.push(failure);
      if (!mutation || !message.startsWith(mutation.symptom)) continue;
      outcome.caught ??= failure;
      void vitest.cancelCurrentRun("test-failure");
    }
  }
  let isApplied = false;
  function transform(code: string, id: string): string | undefined {
    if (!mutation || id !== pathOf(mutation)) return undefined;
    isApplied = true;
    return code.replace(mutation.from, () => mutation.to);
  }
  const vitest = await createVitest(
    {
      ...TEST_OPTIONS,
      root: ROOT,
      config: false,
      include: [TEST],
      testNamePattern: among.map((one) => one.among ?? ".").join("|"),
      watch: false,
      // A cached module would skip the mutation, or hand it on to other tests.
      fsModuleCache: false,
      reporters: [{ onTestCaseResult }],
      env: { CRIVO_REDUCE_SECONDS: "0" },
    },
    { plugins: [{ name: "mutation", enforce: "pre", transform }] },
  );
  await vitest.start([TEST]).finally(() => vitest.close());
  if (mutation && !isApplied)
    throw new Error(`${mutation.name} was not put back: the test never loaded ${mutation.file}`);
  return outcome;
}

async function checkAll(mutations: Mutation[]): Promise<boolean> {
  const { passed, failures } = await runHistories(mutations);
  if (passed === 0 || failures.length > 0) {
    console.error([`${TEST} does not pass with nothing put back`, ...failures].join("\n"));
    return false;
  }
  let missed = 0;
  for (const mutation of mutations) {
    const { caught, failures: others } = await runHistories([mutation], mutation);
    if (!caught) missed++;
    console.log(
      caught ? `${mutation.name}: caught by ${caught}` : [`${mutation.name}: MISSED`, ...others].join("\n  "),
    );
  }
  console.log(`Caught ${mutations.length - missed} of ${mutations.length}.`);
  return missed === 0;
}

const names = process.argv.slice(2);
const known = MUTATIONS.map(({ name }) => name);
const chosen = MUTATIONS.filter(({ name }) => names.length === 0 || names.includes(name));
const problems = [
  ...names.filter((name) => !known.includes(name)).map((name) => `${name} is none of ${known.join(", ")}`),
  ...chosen.flatMap(findMisfit),
];
if (problems.length > 0) {
  console.error(problems.join("\n"));
  process.exit(1);
}
const stop = await setup();
process.exitCode = (await checkAll(chosen).finally(stop)) ? 0 : 1;
