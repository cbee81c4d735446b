import { describeStep } from "@crivo/core/rollouts/plan";
import { z } from "zod";
import { eventSchema, type WebhookEvent } from "./events.ts";

export const formatSchema = z.enum(["json", "slack"]);

const MAX_TEXT = 300;
const MAX_REASONS = 5;

type Stored = { org_id: string; event: string; data: unknown; occurred_at: Date };

/** The body of a delivery's request. */
export function writeMessage(format: string, delivery: Stored, publicUrl: string): object {
  const event = eventSchema.parse({ type: delivery.event, data: delivery.data });
  const url = publicUrl + pathOf(event);
  if (format === "slack") {
    const lines = [...describe(event).filter(Boolean), `<${url}|Open in Crivo>`];
    return { text: lines.join("\n"), unfurl_links: false, unfurl_media: false };
  }
  const timestamp = delivery.occurred_at.toISOString();
  return { type: event.type, timestamp, organization_id: delivery.org_id, url, data: event.data };
}

/**
 * Slack's three escapes stop `<!channel>` and `<url|label>`. A zero-width space stops what Slack and its imitators
 * find by themselves (@here, #channel, bare addresses, Markdown links), and backticks can't open a code block.
 */
function asSlackText(text: string): string {
  const line = text.replace(/[\s\p{Cc}]+/gu, " ");
  return (line.length > MAX_TEXT ? `${line.slice(0, MAX_TEXT).toWellFormed()}…` : line)
    .replace(/[@#\]]|:(?=\S)|\.(?=\p{L})/gu, "$&\u200b")
    .replaceAll("`", "'")
    .replaceAll("&", "&amp;")
    .replaceAll("<", "&lt;")
    .replaceAll(">", "&gt;");
}

/** Escapes every value that is put into the line. */
function line(parts: TemplateStringsArray, ...values: string[]): string {
  return String.raw({ raw: parts }, ...values.map(asSlackText));
}

type WithRisks = Pick<Extract<WebhookEvent, { type: "gate.passed" }>["data"], "risks">;

/** For the first line, since the lines after it may be cut short or left out. */
function noteUnchecked({ risks = [] }: WithRisks): string {
  return risks.some(({ unchecked }) => unchecked) ? ", on an unchecked judge" : "";
}

function describeRisks({ risks = [] }: WithRisks): (string | false)[] {
  return [
    ...risks.slice(0, MAX_REASONS).map(({ policy, message }) => line`\u2022 ${policy}: ${message}`),
    risks.length > MAX_REASONS && `and ${risks.length - MAX_REASONS} more`,
  ];
}

function describe({ type, data }: WebhookEvent): (string | false | null | undefined)[] {
  switch (type) {
    case "alert.opened":
    case "alert.resolved": {
      const what = data.action === "block" ? "Block" : "Alert";
      const subject =
        [data.agent, data.version ?? data.crossed_versions?.join(" and ")].filter(Boolean).join(" ") ||
        (data.evaluator ?? "");
      return [
        line`*${what} ${type === "alert.opened" ? "opened" : "resolved"}* ${subject}`,
        data.message &&
          (data.kind === "breach" ? line`When it opened: ${data.message}` : line`A rollout stopped. ${data.message}`),
        Boolean(data.models?.length) && line`The answering model changed: ${data.models?.join(" → ") ?? ""}`,
        data.evaluator && data.measure && line`Evaluator ${data.evaluator}, measure ${data.measure}`,
        Boolean(data.policies?.length) && line`Policies: ${data.policies?.join(", ") ?? ""}`,
        data.resolution && line`${data.resolution.by.name}: ${data.resolution.reason ?? "no reason given"}`,
      ];
    }
    case "gate.passed":
      return [
        line`*Gate passed* ${data.agent} ${data.version} for ${data.to}` + noteUnchecked(data),
        ...describeRisks(data),
        ...(data.waivers ?? []).slice(0, MAX_REASONS).map(({ message }) => line`${message}`),
      ];
    case "gate.refused":
      return [
        line`*Gate refused* ${data.agent} ${data.version} for ${data.to} (${data.verdict})`,
        // The bundler leaves a tagged template as it is, and the worker's bundle is kept to ASCII.
        ...data.reasons.slice(0, MAX_REASONS).map(({ message }) => line`\u2022 ${message}`),
        data.reasons.length > MAX_REASONS && `and ${data.reasons.length - MAX_REASONS} more`,
      ];
    case "agent.promoted":
    case "agent.rolled_back":
    case "agent.overridden": {
      const how = { "agent.promoted": "Promoted", "agent.rolled_back": "Rolled back", "agent.overridden": "Override" };
      return [
        line`*${how[type]}* ${data.agent} ${data.version} now holds ${data.to}, moved by ${data.moved_by.name}` +
          noteUnchecked(data),
        ...describeRisks(data),
        data.reason && line`Reason: ${data.reason}`,
      ];
    }
    case "rollout.started":
    case "rollout.advanced":
    case "rollout.completed":
    case "rollout.stopped":
      return [
        line`*Rollout ${type.slice("rollout.".length)}* ${data.agent} ${data.candidate_version} in ${data.environment}`,
        data.status === "running" && `Step ${data.step}: ${describeStep(data)}`,
        data.stop && line`${data.stop.message}`,
      ];
    case "worker.stalled":
      return [
        "*The worker has stalled.* Nothing is being sampled or judged.",
        data.last_seen_at ? `It was last seen at ${data.last_seen_at}.` : "No worker has ever run.",
      ];
    case "worker.recovered":
      return ["*The worker is running again.*"];
    case "webhook.test":
      return [line`*Test* of the webhook ${data.webhook}, sent by ${data.sent_by.name}`];
  }
}

function pathOf({ type, data }: WebhookEvent): string {
  switch (type) {
    case "alert.opened":
    case "alert.resolved":
      return `/alerts/${data.id}`;
    case "gate.passed":
    case "gate.refused":
      return `/decisions/${data.decision_id}`;
    case "agent.promoted":
    case "agent.rolled_back":
    case "agent.overridden":
      return `/agents/${encodeURIComponent(data.agent)}`;
    case "rollout.started":
    case "rollout.advanced":
    case "rollout.completed":
    case "rollout.stopped":
      return `/rollouts/${data.id}`;
    case "worker.stalled":
    case "worker.recovered":
      return "/";
    case "webhook.test":
      return "/settings/webhooks";
  }
}
