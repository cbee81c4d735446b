/**
 * LangGraph throws to wait for a person, to hand over to a parent graph and to shut down. Any tracer that sees the
 * exception may call it a failure. Undefined for any other class of exception.
 */
export function readControlFlow(type: string | undefined): { error: undefined; isPause?: true } | undefined {
  const name = type?.slice(type.lastIndexOf(".") + 1);
  if (name === "GraphInterrupt" || name === "NodeInterrupt") return { error: undefined, isPause: true };
  return name === "ParentCommand" || name === "GraphDrained" ? { error: undefined } : undefined;
}
