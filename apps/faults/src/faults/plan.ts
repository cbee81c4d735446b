import { Dice } from "../dice.ts";
import type { Backend } from "../stack/start-stack.ts";
import type { Fault } from "./fault.ts";
import { judgeHangs, judgeTalksNonsense, judgeThrottles } from "./judging.ts";
import { allKilled, postgresKilled, webKilled, workerFrozen, workerKilled } from "./processes.ts";
import { jobsTwice, redisEmptied, redisStopped } from "./queue.ts";
import { writesFail } from "./writes.ts";

export const FAULTS = {
  "web-killed": webKilled,
  "worker-killed": workerKilled,
  "worker-frozen": workerFrozen,
  "postgres-killed": postgresKilled,
  "all-killed": allKilled,
  "redis-stopped": redisStopped,
  "redis-emptied": redisEmptied,
  "jobs-twice": jobsTwice,
  "judge-hangs": judgeHangs,
  "judge-throttles": judgeThrottles,
  "judge-talks-nonsense": judgeTalksNonsense,
  "writes-fail": writesFail,
} satisfies Record<string, Fault>;
export type FaultName = keyof typeof FAULTS;

/** Between them, the two backends meet every kind but `all-killed`, which only joins others. */
export const SHORT_PLANS: Record<Backend, FaultName[]> = {
  postgres: ["judge-hangs", "web-killed", "postgres-killed", "jobs-twice", "writes-fail", "worker-killed"],
  redis: ["redis-emptied", "judge-talks-nonsense", "redis-stopped", "judge-throttles", "worker-frozen"],
};

export function listKinds(backend: Backend): FaultName[] {
  return (Object.keys(FAULTS) as FaultName[]).filter((name) => backend === "redis" || !FAULTS[name].needsRedis);
}

/** In shuffled rounds, so that each kind comes about equally often. */
export function planFaults(kinds: FaultName[], count: number, seed: string): FaultName[] {
  const dice = new Dice(`${seed}:plan`);
  return Array.from({ length: Math.ceil(count / kinds.length) }, () => dice.shuffle(kinds))
    .flat()
    .slice(0, count);
}
