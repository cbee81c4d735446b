import type { Contents } from "@crivo/core/attachments/detach";
import { describeAttachment } from "@crivo/core/attachments/reference";
import type { FailedOutcome, PromptMessage } from "../types.ts";

/** A message as a protocol sends it. */
export type OutgoingMessage = Pick<PromptMessage, "role" | "content"> & { files: OutgoingFile[] };
export type OutgoingFile = { label: string; media_type: string; base64: string };

/** The messages with the bytes that they name. No call is made with fewer, or the judge would score what it never saw. */
export function attachFiles(messages: PromptMessage[], contents: Contents): OutgoingMessage[] | FailedOutcome {
  const outgoing: OutgoingMessage[] = [];
  for (const { role, content, attachments = [] } of messages) {
    const files: OutgoingFile[] = [];
    for (const [index, attachment] of attachments.entries()) {
      const bytes = contents.get(attachment.digest);
      // The limits were checked against the size that the reference states.
      if (bytes?.length !== attachment.bytes) {
        const message = `The judge is to see attachment ${index + 1} (${describeAttachment(attachment)}), whose bytes did not come with this execution or are gone. Label or dismiss this evaluation.`;
        return { kind: "permanent", code: "attachment_missing", message };
      }
      files.push({
        label: `Attachment ${index + 1}`,
        media_type: attachment.media_type,
        base64: bytes.toString("base64"),
      });
    }
    outgoing.push({ role, content, files });
  }
  return outgoing;
}

/** Plain text unless there are files, since some compatible servers take nothing else. */
export function toContent<Part>(
  { content, files }: OutgoingMessage,
  toPart: (file: OutgoingFile) => Part,
): string | (Part | { type: "text"; text: string })[] {
  if (files.length === 0) return content;
  const text = (words: string) => ({ type: "text", text: words }) as const;
  return [text(content), ...files.flatMap((file) => [text(`${file.label}:`), toPart(file)])];
}
