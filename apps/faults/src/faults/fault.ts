import type { Dice } from "../dice.ts";
import type { Client } from "../load/client.ts";
import type { Judge } from "../load/judge.ts";
import type { Ledger } from "../load/ledger.ts";
import type { Load } from "../load/load.ts";
import type { Patience } from "../patience.ts";
import type { Stack } from "../stack/start-stack.ts";

export type Scene = { stack: Stack; judge: Judge; client: Client; load: Load; ledger: Ledger; patience: Patience };

export type Fault = {
  /** What `strike` counts. */
  effect: string;
  needsRedis?: true;
  /** Whether it starts a web server or a worker afresh. */
  restarts?: true;
  /** Does the damage, takes its cause away, and counts the effects that it saw. With none, the fault is struck again. */
  strike(scene: Scene, dice: Dice): Promise<number>;
};
