// A chat's or a trace's `input` and `output` are text, and the images that were sent with them are in its messages.

import { listAttachments, writeReference } from "@crivo/core/attachments/reference";
import type { Execution } from "@crivo/core/executions/execution";
import { readMessage } from "@crivo/core/messages/read-message";
import { type PromptPart, Quotation } from "./template.ts";

/** The messages that the variables in `shown` stand for: the user's for `input`, and the agent's last for `output`. */
export function listSpokenParts({ messages = [] }: Execution, shown: readonly string[]): unknown[] {
  const by = (wanted: string): unknown[] =>
    messages.filter((message) => {
      const { role, text } = readMessage(message);
      return role === wanted && text;
    });
  return [
    ...(shown.includes("input") ? by("user") : []),
    ...(shown.includes("output") ? by("assistant").slice(-1) : []),
  ];
}

export function noteSpoken(messages: readonly unknown[]): PromptPart[] {
  return messages.flatMap((message) => {
    const { role, text } = readMessage(message);
    const references = listAttachments(text).map(writeReference).join(" ");
    const opening = `\n\nAttached by the ${role === "user" ? "user" : "agent"}: `;
    return references ? [opening, new Quotation("messages", references)] : [];
  });
}
