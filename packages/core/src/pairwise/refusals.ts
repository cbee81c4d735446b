export const PAIRWISE_HAS_NO_SAMPLING =
  "does not apply to a pairwise evaluator, which judges the pairs of an experiment and never live traffic";
