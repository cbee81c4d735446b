import { execFileSync } from "node:child_process";
import { hash } from "node:crypto";
import { copyFileSync, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { isPython, type Sender } from "./sender.ts";

function fromLauncher(name: string): string {
  const value = process.env[name];
  if (!value) throw new Error("Run this through bin/conformance.");
  return value;
}

/** Gives a cached folder with the sender's pinned packages: a virtual environment, or a Node project. */
export function install(sender: Sender): string {
  const files = isPython(sender) ? [sender.pins] : [sender.pins, "package-lock.json"];
  const digest = hash("sha256", files.map((file) => readFileSync(join(sender.folder, file))).join()).slice(0, 12);
  const target = join(fromLauncher("CRIVO_TOOLS_DIR"), "conformance", `${basename(sender.folder)}-${digest}`);
  const mark = join(target, ".installed");
  if (existsSync(mark)) return target;

  console.error(`Installing ${sender.title}`);
  rmSync(target, { recursive: true, force: true });
  const run = (command: string, ...args: string[]): unknown =>
    execFileSync(command, args, { cwd: target, stdio: ["ignore", 2, 2] });
  mkdirSync(target, { recursive: true });
  if (isPython(sender)) {
    const python = fromLauncher("CRIVO_UV_PYTHON");
    const uv = (...args: string[]): unknown => run(python, "-m", "uv", "--quiet", "--system-certs", ...args);
    uv("venv", "--python", python, ".");
    uv("pip", "install", "--python", "bin/python", "--no-deps", "-r", join(sender.folder, sender.pins));
  } else {
    for (const file of files) copyFileSync(join(sender.folder, file), join(target, file));
    run("npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund", "--no-update-notifier", "--loglevel=error");
  }
  writeFileSync(mark, "");
  return target;
}
