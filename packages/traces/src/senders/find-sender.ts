import type { Span } from "../span.ts";
import type { Sender } from "./sender.ts";

export const SENDERS: readonly Sender[] = [];

export function findSender(span: Span): Sender | undefined {
  const { scope } = span;
  return (
    (scope === undefined ? undefined : SENDERS.find((sender) => sender.scope.test(scope))) ??
    SENDERS.find((sender) => sender.isMarked?.(span))
  );
}
