import type { Command } from "@commander-js/extra-typings";
import { formatGovernance } from "@crivo/core/governance/format-governance";
import { z } from "zod";
import { clientFromEnvironment } from "../client/client.ts";
import { jsonOption } from "../terminal/options.ts";
import { printJson } from "../terminal/print.ts";

/** A record, so that the sections stay in the server's order. */
const configSchema = z
  .record(z.string(), z.unknown())
  .refine(({ environments }) => Array.isArray(environments), "it has no environments");

export function registerConfigCommand(program: Command): void {
  program
    .command("config")
    .description("Print the configuration in force as a governance file, without provider keys")
    .addOption(jsonOption())
    .action(async (options) => {
      const config = await clientFromEnvironment().get("config", configSchema);
      if (options.json) printJson(config);
      else process.stdout.write(formatGovernance(config));
    });
}
