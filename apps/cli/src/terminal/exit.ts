import type { Verdict } from "@crivo/core/gate/answer";

export const EXIT = { done: 0, fail: 1, inconclusive: 2, undecided: 3 } as const;

export const EXIT_BY_VERDICT: Record<Verdict, number> = {
  pass: EXIT.done,
  fail: EXIT.fail,
  inconclusive: EXIT.inconclusive,
  error: EXIT.undecided,
};
