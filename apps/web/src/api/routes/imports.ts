import { importFile } from "@crivo/services/pipeline/executions/import-file";
import type { RouteTable } from "../route.ts";

export const importRoutes = {
  "POST /imports": {
    useCase: importFile,
    query: ["file_name", "agent", "version", "environment", "dry_run"],
    upload: true,
  },
} as const satisfies RouteTable;
