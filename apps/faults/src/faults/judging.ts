import type { Dice } from "../dice.ts";
import { type Call, verdictOf } from "../load/judge.ts";
import type { Fault, Scene } from "./fault.ts";

type Misbehaviour = (call: Call) => void;

const JSON_HEADERS = { "content-type": "application/json" };

const HANGS: Misbehaviour[] = [() => {}, ({ response }) => response.writeHead(200, JSON_HEADERS).write('{"choices":')];

const THROTTLES: Misbehaviour[] = [
  (call) => call.answer({ status: 429, headers: { "retry-after": "1" } }),
  (call) => call.answer({ status: 429 }),
  (call) => call.answer({ status: 503 }),
  ({ response }) => response.destroy(),
];

/** Most hold a good score, so that taking one for a verdict would let a bad version through. */
const NONSENSE: Misbehaviour[] = [
  (call) => call.answer({ text: "Five out of five." }),
  (call) => call.answer({ text: verdictOf(9) }),
  (call) => call.answer({ text: verdictOf("5") }),
  (call) => call.answer({ text: verdictOf(null) }),
  (call) => call.answer({ text: `${verdictOf(5)}\n${verdictOf(4)}` }),
  (call) => call.answer({ text: verdictOf(5), cut: true }),
  (call) => call.answer({ text: "\u0000\ud800" }),
  (call) => call.answer({ refusal: "No." }),
  ({ response }) => response.writeHead(200, JSON_HEADERS).end("<html>Welcome</html>"),
];

/** Goes on until one execution has been failed twice, which makes its evaluation an error. Gives the calls that it took. */
async function misbehave({ judge, patience }: Scene, dice: Dice, ways: Misbehaviour[]): Promise<Call[]> {
  const order = dice.shuffle(ways);
  const calls: Call[] = [];
  judge.intercept = (call) => {
    order[calls.push(call) % order.length]?.(call);
    return true;
  };
  await patience.until(
    "the judge had failed one execution twice",
    () => calls.length >= ways.length && new Set(calls.map(({ execution }) => execution)).size < calls.length,
  );
  judge.intercept = null;
  return calls;
}

export const judgeHangs: Fault = {
  effect: "calls timed out",
  async strike(scene, dice) {
    const calls = await misbehave(scene, dice, HANGS);
    await scene.patience.until("the worker gave up on the calls that hang", () => calls.every(({ isCut }) => isCut));
    return calls.length;
  },
};

export const judgeThrottles: Fault = {
  effect: "calls turned away",
  strike: async (scene, dice) => (await misbehave(scene, dice, THROTTLES)).length,
};

export const judgeTalksNonsense: Fault = {
  effect: "invalid replies",
  strike: async (scene, dice) => (await misbehave(scene, dice, NONSENSE)).length,
};
