import { type CheckpointFile, checkpointFileSchema } from "@crivo/core/evidence/checkpoint";
import { parseKeptCheckpoints } from "@crivo/core/evidence/kept-checkpoints";
import { keyIdOf } from "@crivo/core/evidence/keys";
import type { Trust } from "@crivo/core/evidence/verification";
import { checkAgainst, describeFault } from "@crivo/core/values/faults";
import { CliError } from "../terminal/cli-error.ts";
import { readLines } from "./read-lines.ts";

const PEM = /-----BEGIN PUBLIC KEY-----[^-]+-----END PUBLIC KEY-----/g;

/** A file that gives nothing to trust is an error, or an emptied one would quietly weaken the check. */
export async function readTrust(checkpointFiles: string[], keys: string[]): Promise<Trust> {
  return {
    checkpoints: (await Promise.all(checkpointFiles.map(readCheckpoints))).flat(),
    keyIds: (await Promise.all(keys.map(readKeyIds))).flat(),
  };
}

async function readText(path: string): Promise<string> {
  return (await Array.fromAsync(readLines(path))).map((line) => line.trim()).join("\n");
}

async function readCheckpoints(path: string): Promise<CheckpointFile[]> {
  const kept = parseKeptCheckpoints(await readText(path));
  if (!kept.ok) throw new CliError("bad_input", `${path} ${kept.problem}.`);
  return kept.checkpoints.map((given, index) => {
    const checked = checkAgainst(checkpointFileSchema, given);
    if (checked.ok) return checked.value;
    const [cause] = checked.faults.map(describeFault);
    throw new CliError("bad_input", `${path}: record ${index + 1} is not a checkpoint (${cause}).`);
  });
}

async function readKeyIds(idOrPath: string): Promise<string[]> {
  if (/^[0-9a-f]{64}$/i.test(idOrPath)) return [idOrPath.toLowerCase()];
  const ids = ((await readText(idOrPath)).match(PEM) ?? []).map(keyIdOf);
  if (ids.length > 0 && ids.every((id) => id !== undefined)) return ids;
  throw new CliError("bad_input", `${idOrPath} must hold Ed25519 public keys in PEM, and no other keys.`);
}
