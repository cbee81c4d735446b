import { hash } from "node:crypto";

export type Random = () => number;

/** Doty-Humphrey's sfc32. A hash for each of the billion numbers would take most of the time. */
export function seeded(seed: string): Random {
  const bytes = hash("sha256", seed, "buffer");
  const state = Int32Array.from([0, 4, 8, 12], (at) => bytes.readInt32LE(at));
  return () => {
    const [a, b, c, d] = [state[0] ?? 0, state[1] ?? 0, state[2] ?? 0, state[3] ?? 0];
    const next = (a + b + d) | 0;
    state[0] = b ^ (b >>> 9);
    state[1] = c + (c << 3);
    state[2] = ((c << 21) | (c >>> 11)) + next;
    state[3] = d + 1;
    return (next >>> 0) / 2 ** 32;
  };
}

/** The chances that a run is flagged, and that it gets no score. */
type Verdicts = { flagged: number; unscored: number };
export type Grader = { name: string; isJudge: boolean; bad: Verdicts; good: Verdicts };

export function judgeThat(catches: number, alarms: number, unscored = { bad: 0, good: 0 }): Grader {
  return {
    name: `catches ${Math.round(catches * 100)}%, false alarms ${Math.round(alarms * 100)}%`,
    isJudge: true,
    bad: { flagged: catches, unscored: unscored.bad },
    good: { flagged: alarms, unscored: unscored.good },
  };
}

export const RULE: Grader = { ...judgeThat(1, 0), name: "a rule", isJudge: false };

/** Each run gets the verdict of a record of its true class, drawn with replacement. */
export function recordedJudge(name: string, records: { isBad: boolean; isFlagged: boolean | null }[]): Grader {
  const verdictsOn = (isBad: boolean): Verdicts => {
    const own = records.filter((record) => record.isBad === isBad);
    if (own.length === 0) throw new Error(`${name} has no record that people found ${isBad ? "bad" : "good"}.`);
    const share = (verdict: boolean | null): number =>
      own.filter(({ isFlagged }) => isFlagged === verdict).length / own.length;
    return { flagged: share(true), unscored: share(null) };
  };
  return { name, isJudge: true, bad: verdictsOn(true), good: verdictsOn(false) };
}

export function drawVerdict(grader: Grader, isBad: boolean, random: Random): boolean | null {
  const [{ flagged, unscored }, draw] = [isBad ? grader.bad : grader.good, random()];
  return draw < flagged ? true : draw < flagged + unscored ? null : false;
}
