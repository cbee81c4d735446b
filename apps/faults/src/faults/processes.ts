import type { Call } from "../load/judge.ts";
import type { Fault, Scene } from "./fault.ts";

/** Leaves one call unanswered, on an execution with no verdict yet, so that a worker is sure to have work in hand. */
async function holdNextCall({ judge, patience }: Scene): Promise<Call> {
  const held: Call[] = [];
  judge.intercept = (call) => held.length === 0 && !call.execution.judgedAt && held.push(call) > 0;
  await patience.until("the judge was called", () => held.length > 0, 10);
  judge.intercept = null;
  return held[0] as Call;
}

async function killWorkers({ stack }: Scene): Promise<void> {
  await Promise.all(stack.workers.splice(0).map((worker) => worker.end("SIGKILL")));
}

async function awaitRequest({ client, patience }: Scene): Promise<void> {
  const before = client.counts.requests;
  await patience.until("a request was sent", () => client.counts.requests > before, 5);
}

export const webKilled: Fault = {
  effect: "requests unanswered",
  restarts: true,
  async strike(scene, dice) {
    const { stack, client, patience } = scene;
    const before = client.counts.unanswered;
    await awaitRequest(scene);
    await patience.sleep(dice.between(0, 40));
    await stack.web.end("SIGKILL");
    await patience.until("a request went unanswered", () => client.counts.unanswered > before);
    stack.startWeb();
    return client.counts.unanswered - before;
  },
};

export const workerKilled: Fault = {
  effect: "calls cut off",
  restarts: true,
  async strike(scene, dice) {
    const call = await holdNextCall(scene);
    await scene.patience.sleep(dice.between(0, 400));
    const wasInFlight = !call.isCut;
    await killWorkers(scene);
    await scene.patience.until("the call was cut off", () => call.isCut);
    scene.stack.addWorker();
    return Number(wasInFlight);
  },
};

/** The worker wakes with a call whose evaluation another has scored meanwhile: its best chance to score one twice. */
export const workerFrozen: Fault = {
  effect: "calls taken over",
  restarts: true,
  async strike(scene) {
    const { stack, patience } = scene;
    for (const spare of stack.workers.splice(1)) await spare.end("SIGTERM");
    const call = await holdNextCall(scene);
    stack.workers[0]?.signal("SIGSTOP");
    stack.addWorker();
    await patience.until("another worker took the call over", () => call.execution.judgedAt !== undefined);
    await patience.sleep(1000);
    const wasInFlight = !call.isCut;
    call.answerSoundly();
    stack.workers[0]?.signal("SIGCONT");
    return Number(wasInFlight);
  },
};

export const postgresKilled: Fault = {
  effect: "requests failed",
  async strike(scene, dice) {
    const { stack, client, patience } = scene;
    const before = client.counts.serverErrors;
    await (dice.oneIn(2) ? awaitRequest(scene) : (await holdNextCall(scene)).answerSoundly());
    await stack.database.kill();
    await patience.until("a request failed", () => client.counts.serverErrors > before);
    await patience.sleep(dice.between(0, 3000));
    await stack.database.restart();
    return client.counts.serverErrors - before;
  },
};

/** The web server and the worker come back first, so that they start without their database and their queue. */
export const allKilled: Fault = {
  effect: "calls cut off",
  restarts: true,
  async strike(scene, dice) {
    const { stack, patience } = scene;
    const call = await holdNextCall(scene);
    await patience.sleep(dice.between(0, 400));
    const wasInFlight = !call.isCut;
    await Promise.all([killWorkers(scene), stack.web.end("SIGKILL"), stack.database.kill(), stack.redis?.stop()]);
    await patience.until("the call was cut off", () => call.isCut);
    stack.startWeb();
    stack.addWorker();
    await patience.sleep(dice.between(0, 6000));
    await stack.database.restart();
    await patience.sleep(dice.between(0, 3000));
    await stack.redis?.restart();
    return Number(wasInFlight);
  },
};
