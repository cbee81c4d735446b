import { eraseExecutions } from "@crivo/services/evidence/erasure/erase-executions";
import { getMappings, updateMappings } from "@crivo/services/governance/settings/mappings";
import { getPrivacy, previewMasking, updatePrivacy } from "@crivo/services/governance/settings/privacy-settings";
import { getOverview } from "@crivo/services/operate/overview/get-overview";
import { getAttachment } from "@crivo/services/pipeline/attachments/get-attachment";
import { getEvaluation } from "@crivo/services/pipeline/evaluations/get-evaluation";
import { countEvaluations, listEvaluations } from "@crivo/services/pipeline/evaluations/list-evaluations";
import {
  countSelection,
  dismissEvaluations,
  retryEvaluations,
} from "@crivo/services/pipeline/evaluations/settle-unjudged";
import { explainSampling } from "@crivo/services/pipeline/executions/explain-sampling";
import { ingestExecutions } from "@crivo/services/pipeline/executions/ingest-executions";
import { getExecution, listExecutions } from "@crivo/services/pipeline/executions/read-executions";
import { importFile, previewImport } from "@crivo/services/pipeline/imports/import-file";
import { claimWork } from "@crivo/services/pipeline/scorers/claim-work";
import { getScorer } from "@crivo/services/pipeline/scorers/get-scorer";
import { storeResult } from "@crivo/services/pipeline/scorers/store-result";
import { getSubject } from "@crivo/services/pipeline/subjects/get-subject";
import { getConversation } from "@crivo/services/pipeline/subjects/read-conversation";
import { getSweep, requestSweep } from "@crivo/services/pipeline/sweeps/request-sweep";
import { getTrace, listTraceGaps, previewMappings } from "@crivo/services/pipeline/traces/inspect-trace";
import { listSenders } from "@crivo/services/pipeline/traces/list-senders";
import { getSpan, listSpans } from "@crivo/services/pipeline/traces/read-spans";
import { getReread, listRereads, requestReread } from "@crivo/services/pipeline/traces/request-reread";
import { acknowledgeAlert, resolveAlert } from "@crivo/services/quality/alerts/answer-alert";
import { resolveWithdrawnAlerts } from "@crivo/services/quality/alerts/resolve-withdrawn";
import { createFeedbackToken } from "@crivo/services/quality/feedback/feedback-tokens";
import { listFeedback } from "@crivo/services/quality/feedback/list-feedback";
import { sendFeedback } from "@crivo/services/quality/feedback/send-feedback";
import { getSeries } from "@crivo/services/quality/series/get-series";
import { getSpend } from "@crivo/services/quality/series/get-spend";
import { listSeriesSubjects } from "@crivo/services/quality/series/list-series-subjects";
import { getAlert, listAlerts } from "@crivo/services/records/alerts/read-alerts";
import { FILE_QUERY, type RouteTable } from "../route.ts";

export const trafficRoutes = {
  "POST /executions": { useCase: ingestExecutions, query: ["partial", "dry_run"], large: true, repeatable: true },
  "GET /executions": { useCase: listExecutions },
  "GET /executions/{id}": { useCase: getExecution },
  "GET /executions/{id}/attachments/{digest}": { useCase: getAttachment, reply: "attachment" },
  "GET /executions/{id}/sampling": { useCase: explainSampling },
  "GET /executions/{id}/spans": { useCase: listSpans },
  "GET /executions/{id}/spans/{span_id}": { useCase: getSpan },
  "GET /executions/{id}/gaps": { useCase: listTraceGaps },
  "GET /conversations/{id}": { useCase: getConversation },

  "GET /senders": { useCase: listSenders },
  "GET /traces/{id}": { useCase: getTrace },
  "GET /mappings": { useCase: getMappings },
  "PUT /mappings": { useCase: updateMappings },
  "POST /mappings/preview": { useCase: previewMappings, repeatable: true },
  "POST /rereads": { useCase: requestReread, query: ["dry_run"] },
  "GET /rereads": { useCase: listRereads },
  "GET /rereads/{id}": { useCase: getReread },

  "GET /privacy": { useCase: getPrivacy },
  "PUT /privacy": { useCase: updatePrivacy, query: ["dry_run"] },
  "POST /privacy/masking-preview": { useCase: previewMasking, repeatable: true },
  "POST /erasures": { useCase: eraseExecutions, query: ["dry_run"], repeatable: true },

  "POST /imports": {
    useCase: importFile,
    query: [...FILE_QUERY, "agent", "version", "environment", "dry_run"],
    upload: true,
  },
  "POST /imports/preview": {
    useCase: previewImport,
    query: [...FILE_QUERY, "agent", "version", "environment"],
    upload: true,
  },

  "POST /sweeps": { useCase: requestSweep, status: 202 },
  "GET /sweeps/{id}": { useCase: getSweep },

  "GET /evaluations": { useCase: listEvaluations },
  "GET /evaluations/count": { useCase: countEvaluations },
  "POST /evaluations/selection": { useCase: countSelection, repeatable: true },
  "POST /evaluations/retry": { useCase: retryEvaluations },
  "POST /evaluations/dismiss": { useCase: dismissEvaluations },
  "GET /evaluations/{id}": { useCase: getEvaluation },
  "GET /evaluations/{id}/subject": { useCase: getSubject },

  "GET /evaluators/{name}/scorer": { useCase: getScorer },
  "POST /evaluators/{name}/claims": { useCase: claimWork, repeatable: true },
  "POST /evaluations/{id}/result": { useCase: storeResult, repeatable: true },

  "POST /feedback": { useCase: sendFeedback, forBrowsers: true },
  "GET /feedback": { useCase: listFeedback },
  "POST /feedback/tokens": { useCase: createFeedbackToken, repeatable: true },

  "GET /overview": { useCase: getOverview },
  "GET /series": { useCase: getSeries },
  "GET /series/subjects": { useCase: listSeriesSubjects },
  "GET /spend": { useCase: getSpend },

  "GET /alerts": { useCase: listAlerts },
  "POST /alerts/resolve-withdrawn": { useCase: resolveWithdrawnAlerts },
  "GET /alerts/{id}": { useCase: getAlert },
  "POST /alerts/{id}/acknowledge": { useCase: acknowledgeAlert },
  "POST /alerts/{id}/resolve": { useCase: resolveAlert },
} as const satisfies RouteTable;
