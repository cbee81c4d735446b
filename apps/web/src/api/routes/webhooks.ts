import {
  createWebhook,
  removeWebhook,
  rotateWebhookSecret,
  updateWebhook,
} from "@crivo/services/platform/webhooks/change-webhooks";
import { getDelivery, listDeliveries, redeliver, sendTestEvent } from "@crivo/services/platform/webhooks/deliveries";
import { getWebhook, listWebhooks } from "@crivo/services/platform/webhooks/read-webhooks";
import type { RouteTable } from "../route.ts";

export const webhookRoutes = {
  "GET /webhooks": { useCase: listWebhooks },
  "POST /webhooks": { useCase: createWebhook },
  "GET /webhooks/{id}": { useCase: getWebhook },
  "PUT /webhooks/{id}": { useCase: updateWebhook },
  "POST /webhooks/{id}/test": { useCase: sendTestEvent, status: 202 },
  "POST /webhooks/{id}/rotate-secret": { useCase: rotateWebhookSecret },
  "POST /webhooks/{id}/remove": { useCase: removeWebhook },
  "GET /webhook-deliveries": { useCase: listDeliveries },
  "GET /webhook-deliveries/{id}": { useCase: getDelivery },
  "POST /webhook-deliveries/{id}/redeliver": { useCase: redeliver, status: 202 },
} as const satisfies RouteTable;
