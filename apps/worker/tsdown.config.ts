import { defineConfig } from "tsdown";

// Dependencies are bundled too: the worker starts sooner, and the image needs no node_modules.
export default defineConfig({
  entry: "src/main.ts",
  deps: { alwaysBundle: () => true, onlyBundle: false },
  // V8 keeps the source in memory, at two bytes a character unless it is all ASCII. Names stay, for stack traces.
  minify: { compress: false, mangle: false, codegen: { removeWhitespace: false, asciiOnly: true } },
  outputOptions: { comments: false },
  fixedExtension: true,
  shims: true,
  dts: false,
  report: false,
});
