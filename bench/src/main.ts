import { cpus, totalmem } from "node:os";
import { parseArgs } from "node:util";
import { conversation } from "./benchmarks/conversation.ts";
import { judging } from "./benchmarks/judging.ts";
import { otlpIngest } from "./benchmarks/otlp-ingest.ts";
import { reading } from "./benchmarks/reading.ts";
import { restIngest } from "./benchmarks/rest-ingest.ts";
import { start } from "./benchmarks/start.ts";
import { storage } from "./benchmarks/storage.ts";
import { sweep } from "./benchmarks/sweep.ts";
import { type Benchmark, describeFigures, type Figure, verdictOf } from "./figure.ts";
import { say } from "./measure.ts";

const BENCHMARKS = new Map<string, Benchmark>(
  Object.entries({ rest: restIngest, otlp: otlpIngest, judging, sweep, conversation, reading, start, storage }),
);
const USAGE = `usage: bin/bench [${[...BENCHMARKS.keys()].join("|")}]... [--no-peers] [--scale 1]`;

async function main(): Promise<number> {
  const { values, positionals } = parseArgs({
    options: { peers: { type: "boolean", default: true }, scale: { type: "string", default: "1" } },
    allowPositionals: true,
    allowNegative: true,
  });
  const scale = Number(values.scale);
  if (!(scale > 0) || positionals.some((name) => !BENCHMARKS.has(name))) throw new Error(USAGE);

  const figures: Figure[] = [];
  for (const [name, run] of BENCHMARKS) {
    if (positionals.length > 0 && !positionals.includes(name)) continue;
    say(`running ${name}`);
    figures.push(...(await run({ scale, withPeers: values.peers })));
  }
  const memory = Math.round(totalmem() / 2 ** 30);
  console.log(
    `${cpus().length} cores of ${cpus()[0]?.model}, ${memory} GiB, Node ${process.version}, scale ${scale}\n`,
  );
  console.log(describeFigures(figures));
  const verdicts = figures.map(verdictOf);
  if (verdicts.includes("missed")) return 1;
  return verdicts.includes("unknown") ? 2 : 0;
}

process.exit(
  await main().catch((error: Error) => {
    say(error.message);
    return 3;
  }),
);
