import { advanceRollout } from "@crivo/services/release/rollouts/advance-rollout";
import { getCurrentRollout, getRollout, listRollouts } from "@crivo/services/release/rollouts/read-rollouts";
import { startRollout } from "@crivo/services/release/rollouts/start-rollout";
import { stopRollout } from "@crivo/services/release/rollouts/stop-rollout";
import type { RouteTable } from "../route.ts";

export const rolloutRoutes = {
  "POST /rollouts": { useCase: startRollout, reply: "gate" },
  "GET /rollouts": { useCase: listRollouts },
  "GET /rollouts/current": { useCase: getCurrentRollout },
  "GET /rollouts/{id}": { useCase: getRollout },
  "POST /rollouts/{id}/advance": { useCase: advanceRollout },
  "POST /rollouts/{id}/stop": { useCase: stopRollout },
} as const satisfies RouteTable;
