import type { Feedback, FeedbackCounts, FeedbackToken, FeedbackTokenRequest } from "./api-types.ts";
import { type Reply, readReply, type Transport } from "./transport.ts";

const REQUEST_TIMEOUT_MS = 30_000;

function post(transport: Transport, path: string, body: object): Promise<Reply> {
  return transport.send({ method: "POST", path, body: JSON.stringify(body), timeoutMs: REQUEST_TIMEOUT_MS });
}

export async function addFeedback(transport: Transport, feedback: Feedback[]): Promise<FeedbackCounts> {
  return readReply<FeedbackCounts>(
    await post(transport, "feedback", { feedback }),
    ({ accepted, duplicates }) => Number(accepted) + Number(duplicates) === feedback.length,
  );
}

export async function createFeedbackToken(transport: Transport, request: FeedbackTokenRequest): Promise<FeedbackToken> {
  return readReply<FeedbackToken>(
    await post(transport, "feedback/tokens", request),
    ({ token }) => typeof token === "string",
  );
}
