import { defineConfig } from "tsdown";

// Dependencies are bundled too: a command starts sooner, and the image needs no node_modules.
export default defineConfig({
  entry: { main: "src/main.ts", prepare: "src/serve/prepare.ts" },
  deps: { alwaysBundle: () => true, onlyBundle: false },
  fixedExtension: true,
  shims: true,
  dts: false,
  report: false,
});
