import type { Choice } from "../labels/label.ts";
import { effectiveSize, toEffectiveWeights, totalWeight } from "../statistics/effective-size.ts";
import { isFairDraw } from "../statistics/fair-draw.ts";
import { type Phrase, phrase, word } from "../wording/phrase.ts";

/** A sample can't represent its population if a part of this size has no label. */
const MOST_UNSEEN = 0.02;

export type Path = { entry_path: string | null; rate: number | null };

/** A judgment that sampling or an experiment chose. Its `group` is one agent version under one evaluator version. */
export type Judgment = Path & { group: string; verdict: string };

/** A queue's draw of a run, whose `place` is in the order of arrival. `chance` allows for how far reviewers have got. */
export type QueueDraw = { queue: string; place: number; chance: number };

/** How a run came to be labelled, and the judgment that whoever chose it could have gone by. */
export type Origin = Choice & {
  isDrawn: boolean;
  isExperiment: boolean;
  judgment: Judgment | null;
  /** The agent version from which a gate's queue drew it, with exactly its `probability`. */
  gateDraw?: string | null;
  queueDraw?: QueueDraw | null;
};

/** How many such judgments there are among those that a sample was drawn from. */
export type FrameCount = Judgment & { sample: string; count: number };

export type Weighed<Item> = {
  /** In the order given. A weight is how many labels of a simple random sample this one is worth: 0 if it can't count. */
  labels: (Item & { weight: number })[];
  /** The parts of the traffic for lack of which random labels were given no weight. */
  unseen: Phrase[];
};

type Member = Origin & { index: number; weight: number };
/** A cell is known by its name in English. `parts` are the names of the frame's cells. */
type Cells = { parts: Phrase[]; cellOf(member: Member): string; sizesOf(member: Member): ReadonlyMap<string, number> };
type Balanced = { members: Member[]; unseen: Phrase[] };

/** Labels that were chosen in one way, whose weights can be compared. Null if nothing is known of their choice. */
export function sampleOf(origin: Omit<Origin, "judgment">): string | null {
  const { selection, probability, isDrawn, isExperiment, gateDraw } = origin;
  if (gateDraw) return `gate ${gateDraw}`;
  if (selection !== "random") return selection === "by_class" ? selection : null;
  return `${isDrawn ? "drawn" : probability === null ? "equal" : "stated"} ${isExperiment ? "experiments" : "traffic"}`;
}

export function pathPhrase({ entry_path, rate }: Path): Phrase {
  if (entry_path === "sampled") return phrase("traffic.sampled", { rate: rate ?? 0 });
  return phrase(entry_path === "always" ? "traffic.always" : "traffic.experiments");
}

/**
 * Weighs each label by the inverse of its chance, and scales each sample to Kish's effective size so that samples can
 * be pooled. A sample is also held against the `frame` that it was drawn from, first by how runs came to be judged and
 * then by verdict, since "some of the flags and as many passes" is easily called random.
 */
export function weighLabels<Item extends Origin>(items: readonly Item[], frame: readonly FrameCount[]): Weighed<Item> {
  const members = items.map((item, index) => ({ ...item, index, weight: 1 }));
  const samples = [...Map.groupBy(members, sampleOf)].map(([sample, own]): Balanced => {
    if (sample === null) return { members: [], unseen: [] };
    if (sample === "by_class") return { members: own, unseen: [] };
    // A gate's draw counts only up to the first run that waits, so nobody's choice can have bent it.
    if (own[0]?.gateDraw)
      return { members: own.map((one) => ({ ...one, weight: 1 / (one.probability ?? 1) })), unseen: [] };
    const counts = frame.filter((count) => count.sample === sample);
    const byPath = balancePaths(own, counts);
    return byPath.unseen.length > 0 ? byPath : balanceVerdicts(byPath.members, counts);
  });
  const weights = new Map(
    samples.flatMap((sample) => toEffectiveWeights(sample.members)).map(({ index, weight }) => [index, weight]),
  );
  return {
    labels: items.map((item, index) => ({ ...item, weight: weights.get(index) ?? 0 })),
    unseen: [...new Map(samples.flatMap(({ unseen }) => unseen).map((part) => [word(part), part])).values()],
  };
}

const chanceOfEntry = ({ entry_path, rate }: Path): number => (entry_path === "sampled" && rate) || 1;

function balancePaths(members: Member[], frame: FrameCount[]): Balanced {
  // Labels on runs that sampling left out were drawn from all traffic, where the sampling rate played no part.
  const isOfJudged = members.every(({ judgment }) => judgment !== null);
  const partOf = (path: Path | null): Phrase =>
    path && (isOfJudged || path.entry_path === "always") ? pathPhrase(path) : phrase("traffic.not_always");
  const nameOf = (path: Path | null): string => word(partOf(path));
  const sizes = addUp(frame.map((one) => [nameOf(one), one.count / chanceOfEntry(one)]));
  const drawn = weighQueueDraws(members);
  const weightOf = ({ index, probability, judgment }: Member): number =>
    drawn.get(index) ?? 1 / (probability ?? (isOfJudged && judgment ? chanceOfEntry(judgment) : 1));
  return balance(
    members.map((member) => ({ ...member, weight: weightOf(member) })),
    { parts: frame.map(partOf), cellOf: ({ judgment }) => nameOf(judgment), sizesOf: () => sizes },
  );
}

/**
 * By index: the inverse of each chance, over that of the latest run before it in the queue's most thinly sampled part.
 * Reviewers get further on one day than on another, and the first label of a new day must not outweigh all before it.
 */
function weighQueueDraws(members: readonly Member[]): Map<number, number> {
  const drawn = members.flatMap(({ index, judgment, queueDraw }) =>
    queueDraw ? { ...queueDraw, index, entry: judgment ? chanceOfEntry(judgment) : 1 } : [],
  );
  const weights = new Map<number, number>();
  for (const some of Map.groupBy(drawn, ({ queue }) => queue).values()) {
    const thinnest = some.reduce((least, { entry }) => Math.min(least, entry), 1);
    some.sort((a, b) => a.place - b.place);
    let base = some.find(({ entry }) => entry === thinnest)?.chance ?? 1;
    for (const { index, entry, chance } of some) {
      if (entry === thinnest) base = chance;
      weights.set(index, Math.min(1, base / chance));
    }
  }
  return weights;
}

function balanceVerdicts(members: Member[], frame: FrameCount[]): Balanced {
  const partOf = (one: Judgment): Phrase =>
    phrase("traffic.with_verdict", { part: pathPhrase(one), verdict: one.verdict });
  const nameOf = (judgment: Judgment): string => word(partOf(judgment));
  const groupOf = (judgment: Judgment): string => `${judgment.group} ${word(pathPhrase(judgment))}`;
  const groups = new Map(
    [...Map.groupBy(frame, groupOf)].map(([group, counts]) => [
      group,
      addUp(counts.map((one) => [nameOf(one), one.count])),
    ]),
  );
  const none = new Map<string, number>();
  const cells: Cells = {
    parts: frame.map(partOf),
    cellOf: ({ judgment }) => (judgment ? nameOf(judgment) : ""),
    sizesOf: ({ judgment }) => (judgment && groups.get(groupOf(judgment))) ?? none,
  };
  return balance(members, cells);
}

function addUp(parts: readonly [name: string, size: number][]): Map<string, number> {
  const sizes = new Map<string, number>();
  for (const [name, size] of parts) sizes.set(name, (sizes.get(name) ?? 0) + size);
  return sizes;
}

/** Post-stratifies a sample that is no fair draw: each cell gets the weight that a fair draw would give it. */
function balance(members: Member[], { parts, cellOf, sizesOf }: Cells): Balanced {
  const seen = addUp(members.map((member) => [cellOf(member), member.weight]));
  const spread = members.flatMap((member): [string, number][] => {
    const sizes = sizesOf(member);
    // A label whose cell is not in the frame keeps its own weight.
    if (!sizes.has(cellOf(member))) return [[cellOf(member), member.weight]];
    const whole = sizes.values().reduce((total, size) => total + size, 0);
    return [...sizes].map(([cell, size]) => [cell, (member.weight * size) / whole]);
  });
  const due = addUp(spread);
  const total = totalWeight(members);
  const n = effectiveSize(members.map(({ weight }) => weight));
  const isFair = [...due].every(([cell, weight]) => isFairDraw((n * (seen.get(cell) ?? 0)) / total, n, weight / total));
  if (isFair) return { members, unseen: [] };

  const unseen = [...due].filter(([cell, weight]) => !seen.has(cell) && weight / total > MOST_UNSEEN);
  const named = unseen.flatMap(([cell]) => parts.find((part) => word(part) === cell) ?? []);
  if (unseen.length > 0) return { members: [], unseen: named };
  const factorOf = (cell: string): number => (due.get(cell) ?? 0) / (seen.get(cell) ?? 1);
  return { members: members.map((one) => ({ ...one, weight: one.weight * factorOf(cellOf(one)) })), unseen: [] };
}
