import { createReadStream } from "node:fs";
import { decodeText, UnreadableFileError } from "@crivo/core/files/decode-text";
import { tryParseJson } from "@crivo/core/values/json";
import { verbatim } from "@crivo/core/wording/phrase";
import { CliError, describeFileError } from "../terminal/cli-error.ts";

const MAX_LINE_CHARS = 2 ** 28;

/** A file's lines, other than blank ones, read as they are taken. */
export async function* readLines(path: string): AsyncGenerator<string> {
  let pending = "";
  try {
    for await (const chunk of decodeText(createReadStream(path))) {
      const [rest = "", ...lines] = chunk.split("\n");
      pending += rest;
      if (pending.length > MAX_LINE_CHARS) throw new UnreadableFileError(verbatim("has a line of over 256 MiB"));
      for (const line of lines) {
        if (pending.trim()) yield pending;
        pending = line;
      }
    }
  } catch (error) {
    const cause = error instanceof UnreadableFileError ? error.message : describeFileError(error);
    throw new CliError("bad_input", `${path}: ${cause}.`);
  }
  if (pending.trim()) yield pending;
}

/** Undefined if it is not JSON. */
export const parseLine = (line: string): unknown => tryParseJson(line, JSON.parse);
