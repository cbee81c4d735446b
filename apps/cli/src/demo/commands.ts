import type { Command } from "@commander-js/extra-typings";
import { withAddress } from "../serve/commands.ts";
import { runUntilSignal } from "../serve/run-until-signal.ts";
import { print } from "../terminal/print.ts";

export function registerDemoCommand(program: Command): void {
  withAddress(program.command("demo"))
    .description("Run Crivo on sample data of its own, and follow a failure in production to its fix")
    .option("--exit", "stop after the story rather than keep serving")
    .action(async (options) => {
      // Loaded late, so that the client commands start quickly.
      const { startDemo } = await import("./start-demo.ts");
      await runUntilSignal(async (signal) => {
        const demo = await startDemo(options, signal);
        if (options.exit) {
          await demo.stop();
          print("", "The demo has stopped. Run it without --exit to look around the dashboard.");
        } else {
          print(
            "",
            "To try the CLI from another terminal:",
            `   export CRIVO_URL=${demo.url} CRIVO_API_KEY=${demo.apiKey}`,
            "",
            "Serving until Ctrl+C. The next demo starts afresh.",
          );
        }
        return demo;
      });
    });
}
