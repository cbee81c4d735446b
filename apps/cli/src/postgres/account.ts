import { spawnSync } from "node:child_process";
import { chmodSync, existsSync, statSync } from "node:fs";
import { isRoot } from "../machine/data-dir.ts";

/** Spawn options that run a program as PostgreSQL's user. Empty when that is the current user. */
export type Account = { uid?: number; gid?: number };

/** PostgreSQL refuses root, so root hands it to the cluster's owner, else to `postgres`, else to `nobody`. */
export function chooseAccount(clusterDir: string): Account {
  if (!isRoot()) return {};
  if (existsSync(clusterDir)) {
    const { uid, gid } = statSync(clusterDir);
    if (uid !== 0) return { uid, gid };
  }
  for (const name of ["postgres", "nobody"]) {
    const [uid, gid] = ["-u", "-g"].map((flag) => Number(spawnSync("id", [flag, name], { encoding: "utf8" }).stdout));
    if (uid) return { uid, gid };
  }
  throw new Error("PostgreSQL can't run as root, and there is no user named postgres or nobody. Run as another user.");
}

/** Lets the account pass through the data folder and own the cluster. Folders above are not ours to open. */
export function grantAccess(account: Account, dataDir: string, clusterDir: string): void {
  if (account.uid === undefined) return;
  chmodSync(dataDir, statSync(dataDir).mode | 0o011);
  if (spawnSync("/bin/sh", ["-c", 'cd "$0"', dataDir], { ...account, cwd: "/" }).status !== 0) {
    throw new Error(
      `PostgreSQL can't run as root, and the user it runs as (id ${account.uid}) can't enter a folder above ${dataDir}. ` +
        "Set CRIVO_DATA_DIR to a folder such as /var/lib/crivo/data, or run as an ordinary user.",
    );
  }
  // A backup that root restored belongs to root.
  if (existsSync(clusterDir) && statSync(clusterDir).uid === 0) {
    spawnSync("chown", ["-R", `${account.uid}:${account.gid}`, clusterDir]);
  }
}
