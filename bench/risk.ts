// How often a risk policy's gate errs, and how long it takes to decide. It exits with 1 if a stated error rate is broken.
//   node bench/risk.ts                               with made-up judges
//   node bench/risk.ts FILE PERSON JUDGE BAD [...]   with recorded ones
// PERSON and JUDGE name the columns of the person's label and the judge's verdict, and BAD is the value that is bad.
import { createReadStream } from "node:fs";
import { basename } from "node:path";
import { readRecords } from "../packages/core/src/files/read-records.ts";
import * as cases from "../packages/core/src/risk/testing/cases.ts";
import { type Grader, recordedJudge } from "../packages/core/src/risk/testing/chance.ts";
import { CONTROLS } from "../packages/core/src/risk/testing/controls.ts";
import { allCells, type Cell, countWrong, FAIR_JUDGE, judgeCells } from "../packages/core/src/risk/testing/grid.ts";
import { countEver } from "../packages/core/src/risk/testing/play.ts";

const ALPHA = 0.05;
const percent = (share: number): string => `${(share * 100).toFixed(1)}%`;
const seeds = (length: number): number[] => Array.from({ length }, (_, seed) => seed);

function report(holds: boolean, line: string): void {
  console.log(holds ? line : `${line}  <- BROKEN`);
  if (!holds) process.exitCode = 1;
}

function reportGrid(cells: Cell[]): void {
  const results = cells.map((cell) => {
    const { passes, failures } = countWrong(cell);
    const name = (passes ?? failures)?.name;
    console.error(`  ${passes?.wrong ?? "-"} passed, ${failures?.wrong ?? "-"} failed, of ${cell.histories}: ${name}`);
    return { passes, failures, grader: cell.grader.isJudge ? "judges" : "a rule" };
  });
  for (const [grader, own] of Map.groupBy(results, (one) => one.grader))
    for (const kind of ["passes", "failures"] as const) {
      const all = own.flatMap((one) => one[kind] ?? []).sort((a, b) => b.wrong / b.histories - a.wrong / a.histories);
      const [worst] = all;
      const total = (key: "wrong" | "histories"): number => all.reduce((sum, one) => sum + one[key], 0);
      report(
        worst.wrong <= ALPHA * worst.histories,
        `Wrong ${kind}, ${grader}: ${total("wrong")} of ${total("histories")} in ${all.length} cells. The worst has ${worst.wrong} of ${worst.histories}: ${worst.name}`,
      );
    }
}

function reportMonths(judge: Grader, months: number): void {
  const alerts = seeds(months).filter((seed) => cases.alertsInMonth(judge, 0, seed)).length;
  report(alerts <= months / 100, `A flawless agent: an alert in ${alerts} of ${months} months`);
}

/** Only a judge as good as `FAIR_JUDGE` is held to the effort. */
function reportEffort(judge: Grader, histories: number): void {
  const efforts = seeds(histories).map((seed) => cases.effortToPass(judge, seed));
  const [scores, reviews] = (["scores", "reviews"] as const).map((key) => cases.median(efforts.map((one) => one[key])));
  const passed = efforts.filter((one) => Number.isFinite(one.scores)).length;
  report(
    judge !== FAIR_JUDGE || (scores <= 400 && reviews <= 20),
    `1% bad: ${passed} of ${histories} passed within ${cases.PATIENCE} scores; median ${scores} scores and ${reviews} reviews`,
  );
}

async function readJudge([file, person, judge, bad]: string[]): Promise<Grader> {
  if (bad === undefined) throw new Error("Give FILE PERSON JUDGE BAD for each recorded judge.");
  const columns = { [person]: "name", [judge]: "name" } as const;
  const layout = {
    listKey: "labels",
    keyFields: [person, judge],
    areKeyFieldsChosen: true,
    columns,
    maxRecordBytes: 2 ** 20,
  };
  const records = [];
  for await (const record of readRecords(createReadStream(file), file, layout)) {
    if (!record.ok) throw new Error(`${file}: ${record.issues.map(({ message }) => message).join(" ")}`);
    const [label, verdict] = [person, judge].map((column) => String(Object(record.value)[column] ?? ""));
    if (label !== "") records.push({ isBad: label === bad, isFlagged: verdict === "" ? null : verdict === bad });
  }
  return recordedJudge(`${judge} in ${basename(file)}`, records);
}

const args = process.argv.slice(2);
const recorded = await Promise.all(seeds(Math.ceil(args.length / 4)).map((at) => readJudge(args.slice(4 * at))));
for (const [turn, judge] of recorded.entries()) {
  console.log(`${judge.name}: catches ${percent(judge.bad.flagged)}, false alarms ${percent(judge.good.flagged)}`);
  reportGrid(judgeCells(judge, turn));
  reportMonths(judge, 200);
  reportEffort(judge, 100);
}

if (recorded.length === 0) {
  reportGrid(allCells());
  for (const verdict of ["pass", "fail"] as const) {
    const chance = cases.exactChanceOf(verdict);
    report(
      chance <= ALPHA,
      `A rule at the limit, until its sample is cut: the exact chance to ${verdict} is ${percent(chance)}`,
    );
  }
  reportMonths(FAIR_JUDGE, 1000);
  reportEffort(FAIR_JUDGE, 1000);
  const turns = seeds(200).map(cases.scoresAfterTurn);
  const [refused, failed] = (["refused", "failed"] as const).map((key) => cases.median(turns.map((one) => one[key])));
  report(failed <= 300, `From 1% to 20%: refused after a median of ${refused} scores, and failed after ${failed}`);
  for (const [name, control] of Object.entries(CONTROLS)) {
    const share = countEver(control, 200).pass / 200;
    report(share > ALPHA, `Control, ${name}: passed ${percent(share)} of 200`);
  }
}
