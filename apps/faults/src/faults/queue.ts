import type { Job } from "bullmq";
import { withQueue } from "../stack/queues.ts";
import type { Fault, Scene } from "./fault.ts";

export const redisStopped: Fault = {
  effect: "sweeps accepted without a queue",
  needsRedis: true,
  async strike({ stack, load, patience }, dice) {
    await stack.redis?.stop();
    const before = { ...load.counts };
    await patience.until(
      "executions and sweeps were accepted without Redis",
      () => load.counts.sweeps > before.sweeps + 1 && load.counts.acknowledged > before.acknowledged,
    );
    await patience.sleep(dice.between(0, 2000));
    const accepted = load.counts.sweeps - before.sweeps;
    await stack.redis?.restart();
    return accepted;
  },
};

/** Jobs are taken at once, so the queue is paused until it holds one of this name. */
function whileJobWaits<Result>(
  { stack, patience }: Scene,
  name: "sweep" | "judge",
  act: (jobs: Job[], add: (job: Job) => Promise<unknown>) => Promise<Result>,
): Promise<Result> {
  return withQueue(stack, name === "sweep" ? "sampling" : "judging", async (queue) => {
    let jobs: Job[] = [];
    await queue.pause();
    await patience.until(`a ${name} job waited`, async () => {
      jobs = (await queue.getJobs(["waiting", "active"])).filter(Boolean);
      return jobs.some((job) => job.name === name);
    });
    const copies: string[] = [];
    const result = await act(jobs, async (job) => {
      copies.push((await queue.add(job.name, job.data, { removeOnComplete: true })).id ?? "");
    });
    await queue.resume();
    for (const id of copies) await patience.until("a copied job had run", async () => !(await queue.getJob(id)));
    return result;
  });
}

export const redisEmptied: Fault = {
  effect: "jobs lost",
  needsRedis: true,
  strike: (scene, dice) =>
    whileJobWaits(scene, dice.pick(["sweep", "judge"]), async (jobs) => {
      const lost = (await scene.stack.redis?.empty()) ?? [];
      return jobs.filter(({ queueQualifiedName, id }) => lost.includes(`${queueQualifiedName}:${id}`)).length;
    }),
};

/** A job and its copy are released together, so they also run at the same time. */
export const jobsTwice: Fault = {
  effect: "copies of jobs run",
  async strike(scene) {
    let copies = 0;
    for (const name of ["sweep", "judge"] as const) {
      await whileJobWaits(scene, name, async (jobs, add) => {
        for (const job of jobs) await add(job);
        copies += jobs.length;
      });
    }
    return copies;
  },
};
