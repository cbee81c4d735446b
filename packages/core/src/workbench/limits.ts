/** Fewer say little of a prompt, and are used up for its calibration all the same. */
export const FEWEST_PINNED = 30;
export const MOST_PINNED = 200;
/** Beside the first column. */
export const MOST_VARIANTS = 8;
