import { addLabels } from "@crivo/services/quality/labels/add-labels";
import { importLabels, previewLabelImport } from "@crivo/services/quality/labels/import-labels";
import { listLabels } from "@crivo/services/quality/labels/list-labels";
import { retractLabel } from "@crivo/services/quality/labels/retract-label";
import { skipItem, submitReview } from "@crivo/services/quality/review/answer-item";
import { createQueue, fillQueue, retireQueue, updateQueue } from "@crivo/services/quality/review/change-queues";
import { claimItem } from "@crivo/services/quality/review/claim-item";
import { disputeEvaluation, listDisputes } from "@crivo/services/quality/review/disputes";
import { getItemAttachment } from "@crivo/services/quality/review/get-item-attachment";
import { getQueue, listItems, listQueues } from "@crivo/services/quality/review/read-queues";
import { openGateReviews } from "@crivo/services/release/gate/open-reviews";
import { FILE_QUERY, type RouteTable } from "../route.ts";

export const reviewRoutes = {
  "GET /labels": { useCase: listLabels },
  "POST /labels": { useCase: addLabels, large: true },
  "POST /labels/import": {
    useCase: importLabels,
    query: [...FILE_QUERY, "evaluator", "measure", "source", "annotator", "selection", "dry_run"],
    upload: true,
  },
  "POST /labels/import/preview": {
    useCase: previewLabelImport,
    query: [...FILE_QUERY, "evaluator", "measure", "source", "annotator", "selection"],
    upload: true,
  },
  "POST /labels/{id}/retract": { useCase: retractLabel },

  "POST /gate/reviews": { useCase: openGateReviews },
  "GET /review-queues": { useCase: listQueues },
  "POST /review-queues": { useCase: createQueue },
  "GET /review-queues/{name}": { useCase: getQueue },
  "PUT /review-queues/{name}": { useCase: updateQueue },
  "POST /review-queues/{name}/retire": { useCase: retireQueue },
  "POST /review-queues/{name}/fill": { useCase: fillQueue },
  "GET /review-queues/{name}/items": { useCase: listItems },
  "POST /review-queues/{name}/claim": { useCase: claimItem },
  "GET /review-items/{id}/attachments/{digest}": { useCase: getItemAttachment, reply: "attachment" },
  "POST /review-items/{id}/submit": { useCase: submitReview },
  "POST /review-items/{id}/skip": { useCase: skipItem },
  "GET /evaluations/{id}/disputes": { useCase: listDisputes },
  "POST /evaluations/{id}/disputes": { useCase: disputeEvaluation },
} as const satisfies RouteTable;
