import { CommanderError } from "@commander-js/extra-typings";
import { createProgram } from "./program.ts";
import { EXIT } from "./terminal/exit.ts";
import { reportFailure } from "./terminal/report-failure.ts";

// Node ends a crash with 1, which CI would read as the gate's "fail".
process.on("uncaughtException", (error) => {
  reportFailure(error, false);
  process.exit(EXIT.undecided);
});

// A reader that stops early, as `head` does, changes no verdict.
for (const stream of [process.stdout, process.stderr]) {
  stream.on("error", (error: NodeJS.ErrnoException) => {
    if (error.code !== "EPIPE") process.exit(EXIT.undecided);
  });
}

const args = process.argv.slice(2);
try {
  await (await createProgram(args[0])).parseAsync(args, { from: "user" });
} catch (error) {
  const askedForHelp = error instanceof CommanderError && error.exitCode === 0;
  if (!askedForHelp) {
    reportFailure(error, args.includes("--json"));
    process.exitCode = EXIT.undecided;
  }
}
