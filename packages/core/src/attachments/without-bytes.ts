import { detach } from "./detach.ts";
import { type Attachment, nameAttachments, placeholderFor } from "./reference.ts";

const LONG_RUN = /(?<![\w+/-])[\w+/-]{256}[\w+/-]*={0,2}/g;

/** Random bytes give all of these. Words, hex, DNA and a row of dashes don't. */
const SIGNS_OF_BYTES = [/[a-z]/, /[A-Z]/, /\d/, /[+/_-]/];

/**
 * A text for a model, with a placeholder for each attachment. So has base64 in no known form, such as a signature or
 * what is left of a file that was cut. Base64 of text stays, since a model can read it.
 */
export function withoutBytes(text: string, name?: (attachment: Attachment) => string): string {
  return nameAttachments(detach(text), name).replace(LONG_RUN, (run) => {
    const content = Buffer.from(run, "base64");
    const isBinary =
      SIGNS_OF_BYTES.every((sign) => sign.test(run)) && content.toString().slice(0, -1).includes("\ufffd");
    // A long path or name has far more of these than one in 32.
    const isName = run.split(/[/_-]/).length > run.length / 10 && !run.includes("+");
    return isBinary && !isName ? placeholderFor({ media_type: "binary data", bytes: content.length }) : run;
  });
}
