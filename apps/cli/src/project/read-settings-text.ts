import { createReadStream } from "node:fs";
import { decodeText, UnreadableFileError } from "@crivo/core/files/decode-text";
import { phrase } from "@crivo/core/wording/phrase";
import { CliError, describeFileError } from "../terminal/cli-error.ts";

const MAX_FILE_CHARS = 4 * 2 ** 20;

export async function readSettingsText(file: string): Promise<string> {
  let text = "";
  try {
    for await (const chunk of decodeText(file === "-" ? process.stdin : createReadStream(file))) {
      text += chunk;
      if (text.length > MAX_FILE_CHARS) throw new UnreadableFileError(phrase("issue.over_limit", { mib: 4 }));
    }
  } catch (error) {
    const issue =
      error instanceof UnreadableFileError
        ? { file, line: error.line, message: error.message }
        : { file, message: describeFileError(error) };
    throw new CliError("invalid_file", `${file} can't be read.`, [issue]);
  }
  return text;
}
