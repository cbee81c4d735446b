import { parseArgs } from "node:util";
import { readCapture, writeCapture } from "./capture.ts";
import { writeManual } from "./manual.ts";
import { record } from "./record.ts";
import { assembleTake, type Cell, judgeTakes } from "./replay.ts";
import { loadSenders, type Sender } from "./sender.ts";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { replay: { type: "boolean" }, requests: { type: "string" }, executions: { type: "string" } },
});

const all = await loadSenders();
const stranger = positionals.find((id) => !all.some((sender) => sender.id === id));
if (stranger) {
  console.error(`There is no sender "${stranger}". Choose from: ${all.map(({ id }) => id).join(", ")}`);
  process.exit(2);
}

const scenario = values.requests ?? values.executions;
for (const sender of all.filter(({ id }) => positionals.length === 0 || positionals.includes(id))) {
  if (scenario) show(sender, scenario);
  else if (!(await check(sender))) process.exitCode = 1;
}
if (positionals.length === 0 && !scenario && !process.exitCode) writeManual(all);

function show({ id }: Sender, scenario: string): void {
  for (const take of readCapture(id).filter(({ truth }) => truth.scenario === scenario)) {
    for (const one of values.requests ? take.requests : assembleTake(take)) console.log(JSON.stringify(one));
  }
}

async function check(sender: Sender): Promise<boolean> {
  try {
    if (!values.replay) writeCapture(sender.id, await record(sender));
  } catch (error) {
    console.log(`${sender.title} could not be run:\n${(error as Error).message}`);
    return false;
  }
  const cells = judgeTakes(sender, readCapture(sender.id));
  console.log(`${sender.title}\n${cells.map((cell) => `  ${cell.scenario}: ${describe(cell)}`).join("\n")}`);
  return cells.every(({ wrong }) => wrong.length === 0);
}

function describe({ wrong, unexported, unsupported }: Cell): string {
  if (wrong.length > 0) return `WRONG${wrong.map((line) => `\n    ${line}`).join("")}`;
  if (unsupported) return `no such feature (${unsupported})`;
  return unexported.length > 0 ? `right, but it exports no ${unexported.join(", ")}` : "right";
}
