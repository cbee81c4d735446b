import { accessRoutes } from "./routes/access.ts";
import { agentRoutes } from "./routes/agents.ts";
import { alertRoutes } from "./routes/alerts.ts";
import { approvalRoutes } from "./routes/approvals.ts";
import { auditRoutes } from "./routes/audit.ts";
import { calibrationRoutes } from "./routes/calibration.ts";
import { datasetRoutes } from "./routes/datasets.ts";
import { evaluationRoutes } from "./routes/evaluations.ts";
import { evaluatorRoutes } from "./routes/evaluators.ts";
import { executionRoutes } from "./routes/executions.ts";
import { experimentRoutes } from "./routes/experiments.ts";
import { gateRoutes } from "./routes/gate.ts";
import { governanceRoutes } from "./routes/governance.ts";
import { importRoutes } from "./routes/imports.ts";
import { labelRoutes } from "./routes/labels.ts";
import { memoryRoutes } from "./routes/memory.ts";
import { miningRoutes } from "./routes/mining.ts";
import { policyRoutes } from "./routes/policies.ts";
import { privacyRoutes } from "./routes/privacy.ts";
import { providerRoutes } from "./routes/providers.ts";
import { reviewRoutes } from "./routes/review.ts";
import { rolloutRoutes } from "./routes/rollouts.ts";
import { seriesRoutes } from "./routes/series.ts";
import { studyRoutes } from "./routes/studies.ts";
import { sweepRoutes } from "./routes/sweeps.ts";
import { webhookRoutes } from "./routes/webhooks.ts";

/** Every route under /api/v1. Its permission, input and output are its use case's. A fixed path goes before a `{parameter}`. */
export const routes = {
  ...executionRoutes,
  ...privacyRoutes,
  ...importRoutes,
  ...sweepRoutes,
  ...evaluationRoutes,
  ...seriesRoutes,
  ...alertRoutes,
  ...labelRoutes,
  ...reviewRoutes,
  ...experimentRoutes,
  ...gateRoutes,
  ...rolloutRoutes,
  ...agentRoutes,
  ...governanceRoutes,
  ...approvalRoutes,
  ...evaluatorRoutes,
  ...calibrationRoutes,
  ...memoryRoutes,
  ...studyRoutes,
  ...policyRoutes,
  ...datasetRoutes,
  ...miningRoutes,
  ...providerRoutes,
  ...webhookRoutes,
  ...auditRoutes,
  ...accessRoutes,
} as const;
