import { addLabels } from "@crivo/services/quality/labels/add-labels";
import { importLabels } from "@crivo/services/quality/labels/import-labels";
import { listLabels } from "@crivo/services/quality/labels/list-labels";
import { retractLabel } from "@crivo/services/quality/labels/retract-label";
import type { RouteTable } from "../route.ts";

export const labelRoutes = {
  "GET /labels": { useCase: listLabels },
  "POST /labels": { useCase: addLabels, large: true },
  "POST /labels/import": {
    useCase: importLabels,
    query: ["file_name", "evaluator", "measure", "source", "annotator", "selection", "dry_run"],
    upload: true,
  },
  "POST /labels/{id}/retract": { useCase: retractLabel },
} as const satisfies RouteTable;
