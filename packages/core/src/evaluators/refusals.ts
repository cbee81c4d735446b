const ONLY_PAIRS = "judges only the pairs of an experiment";

export const PAIRWISE_HAS_NO_SAMPLING = `does not apply to a pairwise evaluator, which ${ONLY_PAIRS}`;

/** `what` completes "so it", as in "can have no policy". */
export function explainPairwise(name: string, what: string): string {
  return `"${name}" is pairwise: it ${ONLY_PAIRS}, so it ${what}`;
}
