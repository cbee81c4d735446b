import type { Command } from "@commander-js/extra-typings";
import { DAY_MS } from "@crivo/core/time/durations";
import { z } from "zod";
import { clientFromEnvironment, listAll } from "../client/client.ts";
import { commaList, jsonOption, nonEmpty, wholeNumberFrom } from "../terminal/options.ts";
import { printAside, printResult, toTable } from "../terminal/print.ts";

const keySchema = z.looseObject({
  id: z.string(),
  name: z.string(),
  scopes: z.array(z.string()),
  agents: z.array(z.string()).nullish(),
  expires_at: z.string().nullish(),
  revoked_at: z.string().nullish(),
});

const HEADINGS = ["ID", "NAME", "SCOPES", "AGENTS", "EXPIRES", "STATE"];

function toRow({ id, name, scopes, agents, expires_at, revoked_at }: z.output<typeof keySchema>): string[] {
  const unrevokedState = expires_at && Date.parse(expires_at) <= Date.now() ? "expired" : "active";
  const state = revoked_at ? "revoked" : unrevokedState;
  return [id, name, scopes.join(","), agents?.join(",") || "(all)", expires_at?.slice(0, 10) ?? "never", state];
}

export function registerKeyCommands(program: Command): void {
  const keys = program.command("keys").description("Create, list and revoke API keys");

  keys
    .command("create")
    .description("Create a key and print it, this once")
    .argument("<name>", "what the key is for", nonEmpty)
    .requiredOption(
      "--scopes <list>",
      "of ingest, read, gate, promote, configure, score, holdout and admin, with commas",
      commaList,
    )
    .option("--agents <list>", "limit the key to these agents", commaList)
    .option("--expires-in-days <days>", "let the key expire (default: never)", wholeNumberFrom(1, 36_500))
    .addOption(jsonOption())
    .action(async (name, options) => {
      const { scopes, agents, expiresInDays } = options;
      const expires_at = expiresInDays && new Date(Date.now() + expiresInDays * DAY_MS).toISOString();
      const created = await clientFromEnvironment().post(
        "api-keys",
        { name, scopes, agents, expires_at },
        z.looseObject({ id: z.string(), key: z.string().min(1) }),
      );
      // Only the key goes to standard output, so that a script can capture it.
      printAside(`Created the key "${name}" (${created.id}). Keep it now: it is not shown again.`);
      printResult(options, created, [created.key]);
    });

  keys
    .command("list")
    .description("List keys, without their secrets")
    .addOption(jsonOption())
    .action(async (options) => {
      const data = await listAll(clientFromEnvironment(), "api-keys", {}, keySchema);
      printResult(options, { data, total: data.length }, toTable(HEADINGS, data.map(toRow)));
    });

  keys
    .command("revoke")
    .description("Stop a key from working, for good")
    .argument("<id>", "the key's id, as `keys list` shows it", nonEmpty)
    .addOption(jsonOption())
    .action(async (id, options) => {
      const revoked = await clientFromEnvironment().post(
        `api-keys/${encodeURIComponent(id)}/revoke`,
        {},
        z.looseObject({ id: z.string() }),
      );
      printResult(options, revoked, [`Revoked key ${revoked.id}.`]);
    });
}
