import type { Client } from "../client/client.ts";
import type { Line } from "../terminal/print.ts";
import type { DemoJudge } from "./choose-judge.ts";

/** A small model on a CPU is slow. */
export const JUDGING_TIMEOUT_MS = 60 * 60_000;

export type Demo = {
  /** Holds the admin key. */
  client: Client;
  /** Is signed in, since no key may review. */
  person: Client;
  judge: DemoJudge;
};

/** What a step has to say. A real judge may see things otherwise than the plot needs, and the story then ends. */
export type Scene = { lines: Line[]; goesOn: boolean };

/** A step uses the public API only. */
export type Step = { title: string; run(demo: Demo): Promise<Scene> };
