import { setTimeout as sleep } from "node:timers/promises";
import pg from "pg";
import { afterAll, vi } from "vitest";
import { connectDatabase, type Database } from "#platform/database/connect";
import type { Services } from "#platform/use-cases/context";

/** Some work on connections of its own, whose statements a test can hold back. */
export type Party = {
  db: Database;
  /** The statements of its latest run, each with the tick at which it was sent and answered. */
  statements: { text: string; sent: number; answered?: number }[];
};

type Run = { allowed: number; held: (() => void)[]; isDone: boolean };

/**
 * Call it at the top of a test file. Real transactions then take turns statement by statement, so an interleaving is
 * chosen by the test and not by the machine's speed.
 */
export function useInterleaving<Name extends string>({ db, log }: Services, databaseUrl: string, names: Name[]) {
  const parties = Object.fromEntries(
    names.map((name): [Name, Party] => [
      name,
      { db: connectDatabase(`${databaseUrl}?application_name=${name}`, log), statements: [] },
    ]),
  ) as Record<Name, Party>;
  afterAll(() => Promise.all(names.map((name) => parties[name].db.$disconnect())));

  async function waitsForLock(name: Name): Promise<boolean> {
    const waiting = await db.$queryRaw<unknown[]>`
      SELECT pid FROM pg_stat_activity
      WHERE datname = current_database() AND application_name = ${name} AND cardinality(pg_blocking_pids(pid)) > 0`;
    return waiting.length > 0;
  }

  /** In each turn a party runs until it has sent that many statements in all, waits for a lock or ends. Then all run free. */
  async function interleave(work: Record<Name, (db: Database) => Promise<unknown>>, turns: [Name, number][]) {
    const runs = new Map<string, Run>(names.map((name) => [name, { allowed: 0, held: [], isDone: false }]));
    let tick = 0;
    const send = pg.Client.prototype.query as (...given: unknown[]) => unknown;
    const spy = vi.spyOn(pg.Client.prototype, "query").mockImplementation(function (
      this: pg.Client,
      ...given: unknown[]
    ) {
      const name = (this as unknown as { connectionParameters: { application_name: Name } }).connectionParameters
        .application_name;
      const run = runs.get(name);
      // Only a transaction's statements, and the text that sets up a connection, return a promise. The others hold no
      // lock once they end.
      if (!run || typeof given.at(-1) === "function" || typeof given[0] === "string") return send.apply(this, given);
      return (async () => {
        const { statements } = parties[name];
        while (statements.length >= run.allowed) await new Promise<void>((resume) => run.held.push(resume));
        const statement: Party["statements"][number] = { text: (given[0] as { text: string }).text, sent: tick++ };
        statements.push(statement);
        const result = await send.apply(this, given);
        statement.answered = tick++;
        return result;
      })();
    } as never);
    const allow = (name: Name, count: number): Run => {
      const run = Object.assign(runs.get(name) as Run, { allowed: count });
      for (const resume of run.held.splice(0)) resume();
      return run;
    };

    for (const name of names) parties[name].statements = [];
    const results = Promise.allSettled(
      names.map((name) =>
        work[name](parties[name].db).finally(() => Object.assign(runs.get(name) as Run, { isDone: true })),
      ),
    );
    try {
      for (const [name, count] of turns) {
        const run = allow(name, count);
        do await sleep(5);
        while (!run.isDone && run.held.length === 0 && !(await waitsForLock(name)));
      }
    } finally {
      for (const name of names) allow(name, Number.POSITIVE_INFINITY);
      await results;
      spy.mockRestore();
    }
    return results;
  }
  return { parties, interleave };
}
