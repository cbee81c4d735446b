/** The errors that Crivo words all by itself. Any other may quote a provider or a judge, and so an execution. */
const OWN_WORDS = new Set([
  ...["missing_variable", "prompt_too_long", "prompt_cut", "content_erased", "unlike_inputs", "rule_timeout"],
  ...["no_verdict", "missing_score", "cut_off", "invalid_guidelines", "invalid_embedding", "embedding_changed"],
  ...["connection", "tls", "outbound_refused", "budget_spent", "unpriced_model", "memory_missing"],
  ...["attachment_missing", "attachment_unsupported", "attachments_too_large"],
  ...["provider_missing", "provider_retired", "provider_key_unreadable", "cancelled", "invalid_turn"],
  ...["scorer_silent", "revision_replaced", "conversation_too_large", "steps_unknown"],
]);

/** These end in a sentence of Crivo's that says what to check. */
const WITH_ADVICE = new Set(["authentication", "permission_denied", "not_found", "insufficient_quota"]);

/** An error's message for a place that erasure can't reach, and what erasure leaves of it. */
export function withoutQuotes({ code, message }: { code: string; message: string }): string {
  if (OWN_WORDS.has(code)) return message;
  const status = /The provider answered \d{3}\b/.exec(message)?.[0];
  const advice = WITH_ADVICE.has(code) ? /\.( Check [^.]+\.)$/.exec(message)?.[1] : undefined;
  return `${status ?? "The attempt failed"} (${code}).${advice ?? ""}`;
}
