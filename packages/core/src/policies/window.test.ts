import * as fc from "fast-check";
import { expect, test } from "vitest";
import { windowSchema } from "./policy.ts";
import { findWindowBreaches } from "./window.ts";

const judgment = fc.record({
  state: fc.constantFrom("good", "good", "breach", "unscored"),
  weight: fc.constantFrom(1, 4, 10),
  batch: fc.nat(6),
});

test("whatever the order and batches of judgments, the same breaches fire", () => {
  const cases = [fc.array(judgment, { size: "medium" }), fc.integer({ min: 1, max: 8 }), fc.nat(99)] as const;
  fc.assert(
    fc.property(...cases, (judgments, evaluations, percent) => {
      const final = judgments.map((one, id) => ({ ...one, id }));
      const scored = final.filter(({ state }) => state !== "unscored");
      const weigh = (some) => some.reduce((sum, { weight }) => sum + weight, 0);
      const expected = scored.flatMap((_, start) => {
        const run = scored.slice(start, start + evaluations);
        const breaches = run.filter(({ state }) => state === "breach");
        return run.length === evaluations && 100 * weigh(breaches) > percent * weigh(run) ? breaches : [];
      });

      const fired = [0, 1, 2, 3, 4, 5, 6].flatMap((now) =>
        findWindowBreaches(
          final.map((one) => (one.batch > now ? { ...one, state: "queued" } : one)),
          { evaluations, share: percent / 100 },
          ({ batch }) => batch === now,
        ),
      );
      expect(new Set(fired.map(({ id }) => id))).toEqual(new Set(expected.map(({ id }) => id)));
    }),
    { numRuns: 500 },
  );
});

test("a share that equals the limit does not fire, though its weights are inexact", () => {
  const entries = Array.from({ length: 2000 }, (_, at) => ({ state: at % 20 ? "good" : "breach", weight: 1 / 0.3 }));
  expect(findWindowBreaches(entries, { evaluations: 200, share: 0.05 }, () => true)).toEqual([]);
});

test.each([{ evaluations: 0 }, { evaluations: 2.5 }, { evaluations: 5001 }, { share: 5 }, { share: "100%" }])(
  "a window with %j is refused",
  (issue) => expect(windowSchema.safeParse({ evaluations: 200, share: "5%", ...issue }).success).toBe(false),
);
