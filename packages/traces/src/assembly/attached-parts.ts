// A message is read as text, in which each file's reference has a line of its own.

import { type Attachment, splitAtReferences, writeReference } from "@crivo/core/attachments/reference";

type Piece = string | Attachment;

const isImage = ({ media_type }: Attachment): boolean => media_type.startsWith("image/");

/** Undefined for content without a file. A reference inside a line is part of its words, as in Markdown. */
function splitFiles(content: unknown): Piece[] | undefined {
  if (typeof content !== "string" || splitAtReferences(content).found.length === 0) return undefined;
  const pieces: Piece[] = [];
  for (const line of content.split("\n")) {
    const file = splitAtReferences(line).found[0]?.attachment;
    const last = pieces.at(-1);
    if (file && writeReference(file) === line) pieces.push(file);
    else if (typeof last === "string") pieces[pieces.length - 1] = `${last}\n${line}`;
    else pieces.push(line);
  }
  return pieces.some((piece) => typeof piece !== "string") ? pieces : undefined;
}

/** A message's content as OpenAI's parts, if it has a file. */
export function toAttachedParts(content: unknown): object[] | undefined {
  return splitFiles(content)?.map((piece) => {
    if (typeof piece === "string") return { type: "text", text: piece };
    const url = `data:${piece.media_type};base64,${writeReference(piece)}`;
    return isImage(piece) ? { type: "image_url", image_url: { url } } : { type: "file", file: { file_data: url } };
  });
}

/** A run's input, with a mark for each file that its messages have. */
export function withMarksForFiles(content: unknown): unknown {
  const toText = (piece: Piece): string => (typeof piece === "string" ? piece : isImage(piece) ? "[image]" : "[file]");
  return splitFiles(content)?.map(toText).join("\n") ?? content;
}
