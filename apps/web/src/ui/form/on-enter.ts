import type { KeyboardEventHandler } from "react";

/** For a field with an action of its own, where Enter would otherwise submit the form around it. */
export function onEnter(act: () => void): KeyboardEventHandler {
  return (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    event.stopPropagation();
    act();
  };
}
