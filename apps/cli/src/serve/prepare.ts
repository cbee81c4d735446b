// A program of its own, so that the memory which Prisma and BullMQ take is given back once the database is ready.
import { once } from "node:events";
import { prepareDatabase } from "@crivo/services/operate/install/prepare-database";

export type PrepareRequest = Parameters<typeof prepareDatabase>[0];
export type PrepareReply = { setupToken: string | null } | { error: string };

/** A refused connection to a name with several addresses is an AggregateError with no message of its own. */
function describe(error: unknown): string {
  if (error instanceof AggregateError) return error.errors.map(describe).join("; ");
  return error instanceof Error ? error.message : String(error);
}

const [request] = (await once(process, "message")) as [PrepareRequest];
const reply: PrepareReply = await prepareDatabase(request).catch((error: unknown) => ({ error: describe(error) }));
process.send?.(reply, () => process.exit(0));
