import { appendFileSync, createReadStream } from "node:fs";
import { createInterface } from "node:readline";
import { WINNERS } from "@crivo/core/evaluators/winner";
import { tryParseJson } from "@crivo/core/values/json";
import { z } from "zod";
import { toJsonLine } from "../project/json-line.ts";
import { CliError } from "../terminal/cli-error.ts";

const callSchema = z.object({
  /** Of the evaluator, the case, the trial, the order and the prompt. */
  digest: z.string(),
  winner: z.enum(WINNERS).nullable(),
  answering_model: z.string().nullable(),
});
export type KeptCall = z.output<typeof callSchema>;

export type PairsFile = { answered: ReadonlyMap<string, KeptCall>; keep<Call extends KeptCall>(call: Call): void };

/** JSON Lines, one for each order that was asked. It is only ever added to. */
export async function openPairsFile(path: string): Promise<PairsFile> {
  const refuse = (cause: string): CliError => new CliError("bad_usage", `--pairs: ${path} ${cause}.`);
  try {
    appendFileSync(path, "");
  } catch (error) {
    throw refuse(`can't be written (${(error as NodeJS.ErrnoException).code})`);
  }
  const answered = new Map<string, KeptCall>();
  let isTorn = false;
  for await (const line of createInterface({ input: createReadStream(path), crlfDelay: Number.POSITIVE_INFINITY })) {
    if (!line.trim()) continue;
    const call = callSchema.safeParse(tryParseJson(line)).data;
    // A killed run can leave half a line, and that order is asked again. Any other content means that this is not our file.
    if (!call && !line.startsWith('{"digest"')) throw refuse("holds something other than a pairwise judge's calls");
    isTorn = !call;
    if (call?.winner) answered.set(call.digest, call);
  }
  if (isTorn) appendFileSync(path, "\n");
  return {
    answered,
    keep({ digest, ...call }) {
      appendFileSync(path, toJsonLine({ digest, ...call }));
    },
  };
}
