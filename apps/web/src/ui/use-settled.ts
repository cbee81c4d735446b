import { useEffect, useState } from "react";

/** The value once typing has paused. It must be plain JSON. */
export function useSettled<Value>(value: Value, pauseMs = 400): Value {
  const text = JSON.stringify(value);
  const [settled, setSettled] = useState(text);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(text), pauseMs);
    return () => clearTimeout(timer);
  }, [text, pauseMs]);
  return JSON.parse(settled) as Value;
}
