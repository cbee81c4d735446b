// The layers inside each package, which docs/architecture.md draws. biome.json holds those between packages.

/** Each imports only those before it. */
const AREAS = ["platform", "records", "governance", "pipeline", "quality", "release", "evidence", "operate"];

function layers(root, order) {
  return [
    ...order.slice(0, -1).map((folder, index) => ({
      name: "imports-a-later-layer",
      from: { path: `^${root}/${folder}/` },
      to: { path: `^${root}/(${order.slice(index + 1).join("|")})/` },
    })),
    {
      name: "outside-the-layers",
      from: {},
      module: {
        path: `^${root}/(?!(${order.join("|")})/|(proxy|instrumentation-client)\\.ts)`,
        numberOfDependentsLessThan: 100,
      },
    },
  ];
}

export default {
  forbidden: [
    ...layers("packages/services/src", AREAS),
    ...layers("apps/web/src/screens", AREAS),
    ...layers("apps/web/src", ["api", "server", "client", "ui", "shell", "screens", "app"]),
    { name: "circle-of-folders", scope: "folder", from: {}, to: { circular: true } },
  ].map((rule) => ({ ...rule, severity: "error" })),
  options: {
    includeOnly: "^(apps|packages)/[^/]+/src/",
    exclude: "\\.test\\.ts$|/testing/|/generated/",
    // Types count: a folder that needs another's types can't be understood without it.
    tsPreCompilationDeps: true,
    tsConfig: { fileName: "apps/web/tsconfig.json" },
    enhancedResolveOptions: { exportsFields: ["exports"], conditionNames: ["import", "default"] },
  },
};
