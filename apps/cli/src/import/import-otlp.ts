import type { ExecutionDefaults } from "@crivo/core/files/read-executions";
import { joinRequests, type SavedRequest } from "@crivo/services/pipeline/imports/saved-otlp";
import { z } from "zod";
import { type Client, ProblemError } from "../client/client.ts";
import { CliError } from "../terminal/cli-error.ts";

const resultSchema = z.object({
  accepted: z.int(),
  duplicates: z.int(),
  format: z.string().optional(),
  warnings: z.array(z.string()).optional(),
});

/** The server assembles them, since its prices and its other settings for traces decide what they become. */
export async function importOtlp(
  client: Client,
  requests: readonly SavedRequest[],
  { agent, version, environment }: ExecutionDefaults,
): Promise<z.output<typeof resultSchema>> {
  const given = Object.entries({ agent, version, environment }).flatMap(([name, value]): [string, string][] =>
    value ? [[name, value]] : [],
  );
  try {
    return await client.post(`imports?${new URLSearchParams(given)}`, joinRequests(requests), resultSchema, {
      timeoutMs: 600_000,
    });
  } catch (error) {
    if (!(error instanceof ProblemError)) throw error;
    // The server numbers the requests. A field is of a trace, which may lie in any of them.
    const issues = error.issues.map(({ line, ...issue }) => {
      const request = line === undefined || issue.field ? undefined : requests[line - 1];
      return { ...issue, file: request?.file, line: request?.line };
    });
    throw new CliError(error.code, error.message, issues);
  }
}
