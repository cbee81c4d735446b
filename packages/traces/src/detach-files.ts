import { type Contents, detach } from "@crivo/core/attachments/detach";
import { mapMembers } from "@crivo/core/values/json";
import type { LogRecord } from "./log-record.ts";
import type { Span } from "./span.ts";

/** Takes the files out of spans or log records, into `contents`. Gives the very same list if they have none. */
export function detachFiles<Item extends Span | LogRecord>(items: Item[], contents: Contents): Item[] {
  const detachContent = (member: unknown, key: string): unknown =>
    key === "attributes" || key === "events" ? detach(member, contents) : member;
  return mapMembers(items, (item) => mapMembers(item as Item, detachContent));
}
