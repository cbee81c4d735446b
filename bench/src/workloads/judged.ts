import { requireCount } from "../measure.ts";
import type { Install } from "../stack/install.ts";
import { startStandIn } from "../stack/stand-in.ts";
import { batchesOf, postBatches, toBody, wholeExecution } from "./executions.ts";
import { govern } from "./governance.ts";

/** Fills an empty install with executions that have all been judged. */
export async function fillWithJudged(install: Install, count: number): Promise<void> {
  await using judge = await startStandIn(0);
  await govern(install, judge, { rate: 1, concurrency: 64 });
  await postBatches(install, batchesOf(count, wholeExecution).map(toBody));
  await install.sweep("done");
  requireCount("scores", await countScores(install), count);
}

export function countScores(install: Install): Promise<number> {
  return install.number("SELECT count(*) FROM evaluations WHERE status = 'scored'");
}
