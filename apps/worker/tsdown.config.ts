import { defineConfig } from "tsdown";

// Dependencies are bundled too: the worker starts sooner, and the image needs no node_modules.
export default defineConfig({
  entry: "src/main.ts",
  deps: { alwaysBundle: () => true, onlyBundle: false },
  fixedExtension: true,
  shims: true,
  dts: false,
  report: false,
});
