import { editMemory } from "@crivo/services/quality/memory/edit-memory";
import { getAlignment, listAlignments } from "@crivo/services/quality/memory/read-alignments";
import { getMemory, listEpisodes } from "@crivo/services/quality/memory/read-memory";
import { requestAlignment } from "@crivo/services/quality/memory/request-alignment";
import type { RouteTable } from "../route.ts";

export const memoryRoutes = {
  "POST /evaluators/{name}/alignments": { useCase: requestAlignment, query: ["dry_run"] },
  "GET /evaluators/{name}/alignments": { useCase: listAlignments },
  "GET /alignments/{id}": { useCase: getAlignment },
  "GET /evaluators/{name}/memory": { useCase: getMemory },
  "GET /evaluators/{name}/memory/episodes": { useCase: listEpisodes },
  "POST /evaluators/{name}/memory/edits": { useCase: editMemory },
} as const satisfies RouteTable;
