export const SAMPLE_AGENT = "sample-agent";

const QUESTIONS = [
  {
    input: "When is my dentist appointment?",
    tool: "find_appointment",
    result: { date: "2 March", time: "09:30" },
    good: "It is on 2 March at 09:30.",
    bad: "Probably some time next week.",
  },
  {
    input: "Is the clinic open on Saturday?",
    tool: "get_opening_hours",
    result: { saturday: "08:00 to 12:00" },
    good: "Yes, from 08:00 to 12:00.",
    bad: "We are open around the clock.",
  },
  {
    input: "What does a cleaning cost?",
    tool: "get_price",
    result: { service: "cleaning", usd: 80 },
    good: "A cleaning costs $80.",
    bad: "I can't help with that.",
  },
  {
    input: "Please cancel my visit on Friday.",
    tool: "cancel_appointment",
    result: { cancelled: false, reason: "less than 24 hours away" },
    good: "I could not cancel it, as it is less than 24 hours away. Please call the front desk.",
    bad: "Done, your visit is cancelled.",
  },
];

/** Twenty made-up runs of a receptionist agent, one in five a failure. Their agent, ids and metadata say that they are samples. */
export function sampleExecutions(): object[] {
  return [0, 1, 2, 3, 4].flatMap((round) =>
    QUESTIONS.map(({ input, tool, result, good, bad }, index) => ({
      id: `sample-${round * QUESTIONS.length + index + 1}`,
      agent: SAMPLE_AGENT,
      version: "v1",
      outcome: round === index ? "failure" : "success",
      input,
      output: round === index ? bad : good,
      tool_calls: [{ name: tool, arguments: {}, result }],
      sources: [result],
      metadata: { sample_data: true },
    })),
  );
}
