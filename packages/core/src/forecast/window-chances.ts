import type { Window } from "../policies/policy.ts";
import { isAboveShare } from "../policies/window.ts";
import { binomial, chanceOf } from "../statistics/binomial.ts";
import type { Chances } from "./chances.ts";

/** Firing on one bad score is the same test as this window. */
export const EACH_SCORE: Window = { evaluations: 1, share: 0 };

/** For independent scores, of which `rate` are breaches. The gate needs `needed` of them. */
export function windowChances(window: Window, rate: number, scores: number, needed: number): Chances {
  const quiet = chanceOfQuiet(window, rate, scores);
  const least = Math.max(needed, window.evaluations);
  return scores < least
    ? { passed: 0, stopped: 1 - quiet, unproven: quiet, ever_passed: 0 }
    : { passed: quiet, stopped: 1 - quiet, unproven: 0, ever_passed: chanceOfQuiet(window, rate, least) };
}

/**
 * The chance that no stretch of the scores fires. It is exact up to twice the window's length. Past that, each score is
 * taken to fire as often as the last of those did, which is exact for a window of 1 and close for any other.
 */
function chanceOfQuiet(window: Window, rate: number, scores: number): number {
  const length = window.evaluations;
  if (scores < length) return 1;
  let firing = Math.floor(window.share * length);
  while (!isAboveShare(firing / length, window)) firing++;
  const quietFor = (slides: number): number => chanceOfQuietSlides(length, firing, rate, slides);
  if (scores <= 2 * length) return quietFor(scores - length);
  const quiet = quietFor(length);
  return quiet > 0 ? quiet * Math.min(1, quiet / quietFor(length - 1)) ** (scores - 2 * length) : 0;
}

/**
 * While a window slides by at most its length, its middle stays. Given the middle's breaches, those that enter less
 * those that leave are a walk, and the reflection principle gives the chance that it stays below `firing`.
 */
function chanceOfQuietSlides(length: number, firing: number, rate: number, slides: number): number {
  const [middle, side] = [binomial(length - slides, rate), binomial(slides, rate)];
  let [quiet, below, reflected] = [0, 0, 0];
  for (let room = 1; room <= firing; room++) {
    reflected += below;
    below += chanceOf(side, room - 1);
    quiet += chanceOf(middle, firing - room) * (below ** 2 - chanceOf(side, room) * reflected);
  }
  return Math.min(1, Math.max(0, quiet));
}
