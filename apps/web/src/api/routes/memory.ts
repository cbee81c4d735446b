import { getAlignment, listAlignments } from "@crivo/services/alignments/read-alignments";
import { requestAlignment } from "@crivo/services/alignments/request-alignment";
import { editMemory } from "@crivo/services/memory/edit-memory";
import { getMemory, listEpisodes } from "@crivo/services/memory/read-memory";
import type { RouteTable } from "../route.ts";

export const memoryRoutes = {
  "POST /evaluators/{name}/alignments": { useCase: requestAlignment, query: ["dry_run"] },
  "GET /evaluators/{name}/alignments": { useCase: listAlignments },
  "GET /alignments/{id}": { useCase: getAlignment },
  "GET /evaluators/{name}/memory": { useCase: getMemory },
  "GET /evaluators/{name}/memory/episodes": { useCase: listEpisodes },
  "POST /evaluators/{name}/memory/edits": { useCase: editMemory },
} as const satisfies RouteTable;
