import { NO_COUNTS } from "../facts.ts";
import { mostRunsFor } from "../limit.ts";
import { drawVerdict, type Grader, type Random } from "./chance.ts";
import { addRun, LIMIT, Recounting, type Run, Running, type Store } from "./stores.ts";

/** One seeded history. `trueRate` is the share of all of the version's runs that are bad. */
export type World = { random: Random; grader: Grader; trueRate: number; received: number };

/** `scores` yields each run once the store has counted it. Some traffic has the true rate only as a floor or a ceiling. */
export type Traffic = {
  name: string;
  is?: "at least" | "at most";
  start(world: World): { store: Store; scores: Iterable<Run> };
};

const NO_GROUPS: string[] = [];

/** The next execution, which is bad with the chance `badness`. */
export function nextRun(world: World, badness: number, rate = 1, groups = NO_GROUPS): Run {
  const { random, grader } = world;
  const isReallyBad = random() < badness;
  const isFlagged = drawVerdict(grader, isReallyBad, random);
  return {
    place: world.received++,
    isReallyBad,
    isFlagged,
    isBad: null,
    isAlways: false,
    rate,
    value: random(),
    groups,
  };
}

/** Every run is judged. The gate is not asked about the first `unasked`. */
export function steady(count: number, unasked = 0): Traffic {
  function* scores(world: World, store: Running): Generator<Run> {
    while (world.received < unasked + count) {
      const run = nextRun(world, world.trueRate);
      store.receive(run);
      if (run.place >= unasked) yield run;
    }
  }
  return {
    name: unasked > 0 ? "a sample that is cut and slides" : "one rate",
    start(world) {
      const store = new Running();
      return { store, scores: scores(world, store) };
    },
  };
}

export const LONG: Traffic = { ...steady(6000), name: "one rate, for longer" };
export const SLIDING = steady(2 * mostRunsFor(LIMIT), mostRunsFor(LIMIT));

function recounted(name: string, scores: (world: World, store: Recounting) => Iterable<Run>): Traffic {
  return {
    name,
    start(world) {
      const store = new Recounting();
      return { store, scores: scores(world, store) };
    },
  };
}

function arriving(name: string, executions: number, next: (world: World) => Run): Traffic {
  return recounted(name, function* (world, store) {
    while (world.received < executions) {
      const run = next(world);
      if (store.receive(run)) yield run;
    }
  });
}

export const ALWAYS = arriving("failures that are always judged", 1500, (world) => {
  const run = nextRun(world, world.trueRate, 0.2);
  return { ...run, isAlways: world.random() < (run.isReallyBad ? 0.5 : 0.02) };
});

export const CLEAN_STAGING = arriving("a clean environment, sampled most", 1500, (world) =>
  world.random() < 0.2 ? nextRun(world, 0) : nextRun(world, world.trueRate / 0.8, 0.25),
);

export const BAD_STAGING = arriving("a bad environment, sampled most", 3000, (world) =>
  world.random() < 0.1 ? nextRun(world, world.trueRate / 0.1) : nextRun(world, 0, 0.002),
);

export const BAD_PAST: Traffic = {
  ...arriving("a bad past, sampled least", 800, (world) =>
    world.received < 400 ? nextRun(world, 2 * world.trueRate, 0.25) : nextRun(world, 0),
  ),
  is: "at least",
};

export const CLEAN_PAST: Traffic = {
  ...arriving("a clean past, sampled least", 800, (world) =>
    world.received < 400 ? nextRun(world, 0, 0.25) : nextRun(world, world.trueRate),
  ),
  is: "at most",
};

export const TOP_UPS = recounted("top-ups between new traffic", function* (world, store) {
  for (let day = 1; day <= 4; day++) {
    while (world.received < 1000 * day) {
      const run = nextRun(world, world.trueRate, 0.01);
      if (store.receive(run)) yield run;
    }
    yield* store.topUp((150 + 50 * day) / world.received);
  }
});

export const CONVERSATIONS = recounted("conversations whose turns are alike", function* (world, store) {
  for (let conversation = 0; conversation < 150; conversation++) {
    const badness = Number(world.random() < world.trueRate);
    for (let turn = 0; turn < 4; turn++) {
      const run = nextRun(world, badness, 0.6, [`talk ${conversation}`]);
      if (store.receive(run)) yield run;
    }
  }
});

export const RETRIED = arriving("92 cases, tried again and again", 5 * 92, (world) =>
  nextRun(world, world.trueRate, 1, [`case ${world.received % 92}`]),
);

/**
 * Each day's traffic is hardly sampled, so the rate falls to nothing and a top-up raises it until the sample holds `size`
 * runs. It stays below the first day's, so later samples are thinned. There are no stretches, which only refuse passes.
 */
function dailyTopUps(days: number, size: number): Traffic {
  return {
    name: `a top-up on each of ${days} days`,
    start(world) {
      const whole = { counts: { ...NO_COUNTS } };
      const gap = (): number => -Math.log(1 - world.random());
      function* scores(): Generator<Run> {
        let lowest: Run[] = [];
        for (let day = 0; day < days; day++) {
          const top = lowest.at(-1)?.value ?? size;
          // Only the runs that could enter the sample are made. Their values are a Poisson process.
          for (let value = gap(); value < top; value += gap())
            lowest.push(Object.assign(nextRun(world, world.trueRate), { value }));
          lowest = lowest.sort((a, b) => a.value - b.value).slice(0, size);
          whole.counts = { ...NO_COUNTS, thinned: day };
          for (const run of lowest) {
            addRun(whole.counts, run, 1);
            yield run;
          }
        }
      }
      const label = (): never => {
        throw new Error("This traffic takes no labels.");
      };
      return { store: { label, read: () => ({ is_cut: false, whole, recent: [] }) }, scores: scores() };
    },
  };
}

export const DAILY_TOP_UPS = dailyTopUps(30, 500);
