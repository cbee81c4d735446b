import { existsSync, globSync, mkdirSync, readdirSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { tryLock } from "../machine/process-lock.ts";
import { startPostgres } from "../postgres/start-postgres.ts";
import { CliError } from "../terminal/cli-error.ts";

const MARKER = "SAMPLE-DATA.txt";
const LOCK = "lock";

/** Empties the folder of an earlier demo, so that the story starts afresh. It erases no folder but the demo's own. */
export async function resetDemoFolder(folder: string, signal: AbortSignal): Promise<void> {
  const refuse = (cause: string): CliError =>
    new CliError("demo_folder", `${folder} ${cause}. Set CRIVO_DEMO_DIR to another folder.`);

  mkdirSync(folder, { recursive: true });
  const served = process.env.CRIVO_DATA_DIR;
  if (served && existsSync(served) && realpathSync(served) === realpathSync(folder)) {
    throw refuse("is your CRIVO_DATA_DIR, and the demo would erase it");
  }
  const entries = readdirSync(folder);
  if (entries.length && !entries.includes(MARKER)) throw refuse("holds files that the demo did not make");
  writeFileSync(join(folder, MARKER), "This folder belongs to `crivo demo`, which erases it each time it starts.\n");

  mkdirSync(join(folder, LOCK), { recursive: true });
  const lock = await tryLock(join(folder, LOCK));
  if (lock.kind === "busy") throw refuse(`is in use by process ${lock.pid}, which you may want to stop`);
  try {
    // A demo that was killed may have left its database running; starting takes that over.
    if (globSync("*/postmaster.pid", { cwd: folder }).length) {
      const leftover = await startPostgres({ dataDir: realpathSync(folder), signal, onCrash: () => {} });
      await leftover.stop();
    }
    for (const entry of entries) {
      if (entry !== MARKER && entry !== LOCK) rmSync(join(folder, entry), { recursive: true, force: true });
    }
  } finally {
    await lock.release();
  }
}
