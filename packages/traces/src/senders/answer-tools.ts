import type { Message } from "../conventions/messages.ts";

/** Some frameworks get a structured answer by having the model call a tool. That call is the answer, and no action. */
export function withAnswersAsContent(messages: readonly Message[], isAnswer: (tool: string) => boolean): Message[] {
  const answerIds = new Set(
    messages.flatMap(({ calls }) => calls.filter(({ name }) => isAnswer(name)).map(({ id }) => id)),
  );
  return messages.map((message): Message => {
    const { calls, answers } = message;
    // What the framework says back, such as why the answer is not valid, is an instruction to the model.
    if (answers?.id !== undefined && answerIds.has(answers.id)) {
      return { role: "system", content: answers.error ?? answers.result, calls: [] };
    }
    const answer = calls.findLast(({ name }) => isAnswer(name));
    return answer
      ? { ...message, content: answer.arguments, calls: calls.filter(({ name }) => !isAnswer(name)) }
      : message;
  });
}
