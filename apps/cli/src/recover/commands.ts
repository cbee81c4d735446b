import type { Command } from "@commander-js/extra-typings";
import { jsonOption, nonEmpty } from "../terminal/options.ts";
import { printAside, printResult } from "../terminal/print.ts";

export function registerAccountCommands(program: Command): void {
  program
    .command("recover")
    .description("On the server: sign a person out everywhere, and print a one-time link that sets a new password")
    .argument("<email>", "the address of the account", nonEmpty)
    .addOption(jsonOption())
    .action(async (email, options) => {
      // Help loads this file too, so the database's code is imported only when it is needed.
      const { makeRecoveryLink } = await import("./operate-accounts.ts");
      const link = await makeRecoveryLink(process.env, email);
      printAside(`${link.email} is signed out everywhere. Give them this link; it works once, for an hour.`);
      printResult(options, link, [link.url]);
    });
  program
    .command("confirm")
    .description("On the server: confirm who a member is, when four eyes leave nobody who can")
    .argument("<email>", "the address of the member", nonEmpty)
    .option("--organization <name or id>", "which one, if they wait in several", nonEmpty)
    .addOption(jsonOption())
    .action(async (email, options) => {
      const { confirmMember } = await import("./operate-accounts.ts");
      const member = await confirmMember(process.env, email, options.organization);
      printResult(options, member, [`${member.email} is confirmed in ${member.organization}.`]);
    });
}
