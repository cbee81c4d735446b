import { failWrites, mendTables, TABLES } from "../stack/tripwires.ts";
import type { Fault } from "./fault.ts";

/** Each table fails until it has refused a write, so that transactions break off at one step after another. */
export const writesFail: Fault = {
  effect: "writes refused",
  async strike({ stack: { database }, patience }, dice) {
    // A score that is stored without its alert is the shortest way to a wrong pass.
    const tables = new Set([...dice.shuffle(TABLES).slice(0, 5), "alerts"] as const);
    for (const table of tables) await failWrites(database, table, dice.pick(["write", "commit"]));
    const refusals: number[] = [];
    await patience.until(
      `each of ${[...tables].join(", ")} had refused a write`,
      async () => refusals.push(...(await mendTables(database))) === tables.size,
      500,
    );
    return refusals.reduce((sum, count) => sum + count);
  },
};
