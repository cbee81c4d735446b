import type { Command } from "@commander-js/extra-typings";
import { registerRereadCommand } from "./reread-command.ts";
import { registerSendersCommand } from "./senders-command.ts";

export function registerTraceCommands(program: Command): void {
  registerSendersCommand(program);
  registerRereadCommand(program);
}
