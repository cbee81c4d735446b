export const ANSWER = "Lisbon, at 21 °C against 4 °C.";

const CALLS = ["Lisbon", "Oslo"].map((city, index) => ({
  index,
  id: `call_${city}`,
  type: "function",
  function: { name: "get_weather", arguments: JSON.stringify({ city }) },
}));

/** A stand-in for OpenAI's chat completions: it asks for two tool calls, and answers once it has their results. */
export function answerAsWeatherModel({ messages, stream }): Response {
  const hasResults = messages.at(-1).role === "tool";
  const message = { role: "assistant", ...(hasResults ? { content: ANSWER } : { content: null, tool_calls: CALLS }) };
  const [prompt_tokens, completion_tokens, cached_tokens] = hasResults ? [180, 12, 100] : [120, 30, 0];
  const completion = {
    id: `completion-${messages.length}`,
    object: stream ? "chat.completion.chunk" : "chat.completion",
    created: 1,
    model: "stand-in",
    choices: [{ index: 0, [stream ? "delta" : "message"]: message, finish_reason: hasResults ? "stop" : "tool_calls" }],
    usage: {
      prompt_tokens,
      completion_tokens,
      total_tokens: prompt_tokens + completion_tokens,
      prompt_tokens_details: { cached_tokens },
    },
  };
  if (!stream) return Response.json(completion);
  return new Response(`data: ${JSON.stringify(completion)}\n\ndata: [DONE]\n\n`, {
    headers: { "content-type": "text/event-stream" },
  });
}
