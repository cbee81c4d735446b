import { type CheckpointFile, checkpointFileSchema } from "@crivo/core/evidence/checkpoint";
import { parseKeptCheckpoints } from "@crivo/core/evidence/kept-checkpoints";
import { keyIdOf, type PublicKey } from "@crivo/core/evidence/keys";
import type { Trust } from "@crivo/core/evidence/verification";
import { checkAgainst, describeIssue } from "@crivo/core/values/issues";
import { CliError } from "../terminal/cli-error.ts";
import { readLines } from "./read-lines.ts";

const PEM = /-----BEGIN PUBLIC KEY-----[^-]+-----END PUBLIC KEY-----/g;
const KEY_ID = /^[0-9a-f]{64}$/i;

/** `keys` are those that were given whole, which a bare statement needs. */
export type HeldTrust = Trust & { keys: PublicKey[] };

/** A file that gives nothing to trust is an error, or an emptied one would quietly weaken the check. */
export async function readTrust(checkpointFiles: string[] = [], idsOrFiles: string[] = []): Promise<HeldTrust> {
  const { ids = [], files = [] } = Object.groupBy(idsOrFiles, (one) => (KEY_ID.test(one) ? "ids" : "files"));
  const keys = (await Promise.all(files.map(readKeys))).flat();
  return {
    checkpoints: (await Promise.all(checkpointFiles.map(readCheckpoints))).flat(),
    keyIds: [...ids.map((id) => id.toLowerCase()), ...keys.map(({ id }) => id)],
    keys,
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
    const [cause] = checked.issues.map(describeIssue);
    throw new CliError("bad_input", `${path}: record ${index + 1} is not a checkpoint (${cause}).`);
  });
}

async function readKeys(path: string): Promise<PublicKey[]> {
  const pems = (await readText(path)).match(PEM) ?? [];
  const keys = pems.flatMap((public_key) => {
    const id = keyIdOf(public_key);
    return id ? [{ id, public_key }] : [];
  });
  if (keys.length > 0 && keys.length === pems.length) return keys;
  throw new CliError("bad_input", `${path} must hold Ed25519 public keys in PEM, and no other keys.`);
}
