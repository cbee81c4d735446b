import { mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { inspectProcess } from "./inspect-process.ts";

export type LockAttempt = { kind: "held"; release(): void } | { kind: "busy"; pid: number };

const TRIES = 5;

function claimName(pid: number): string | null {
  const running = inspectProcess(pid);
  return running && `${pid}-${running.startedAt.replace(/\W/g, "")}`;
}

/**
 * A lock that ends with its holder, however that dies. Each contender writes a claim named after itself and then looks
 * for other living claims, so two can never both win. Both may lose, hence the few tries at random intervals.
 */
export async function tryLock(folder: string): Promise<LockAttempt> {
  mkdirSync(folder, { recursive: true });
  const own = claimName(process.pid) ?? String(process.pid);
  const release = (): void => rmSync(join(folder, own), { force: true });

  for (let attempt = 1; ; attempt++) {
    writeFileSync(join(folder, own), "");
    const rivals: number[] = [];
    for (const claim of readdirSync(folder).filter((name) => name !== own)) {
      const pid = Number.parseInt(claim, 10);
      if (claimName(pid) === claim) rivals.push(pid);
      else rmSync(join(folder, claim), { force: true });
    }
    if (rivals[0] === undefined) return { kind: "held", release };
    release();
    if (attempt === TRIES) return { kind: "busy", pid: rivals[0] };
    await sleep(20 + Math.random() * 80);
  }
}
