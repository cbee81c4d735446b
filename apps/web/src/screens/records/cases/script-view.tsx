import type { Script } from "@crivo/core/datasets/script";
import type { ReactNode } from "react";
import { CountFact, Fact, Facts } from "@/ui/card";
import { JsonViewer } from "@/ui/viewers/text-viewer";

/** The user's side of a case of several turns. */
export function ScriptView({ script: { turns, user } }: { script: Script }): ReactNode {
  return (
    <>
      {turns.map((turn, index) => (
        <JsonViewer key={index} label={`Turn ${index + 1}`} value={turn} />
      ))}
      {user?.persona != null && <JsonViewer label="Persona" value={user.persona} />}
      {user?.facts != null && <JsonViewer label="Facts, told when asked" value={user.facts} />}
      {user && (
        <Facts>
          <Fact label="Simulated user">{turns.length > 0 ? `From turn ${turns.length + 1}` : "From the start"}</Fact>
          <CountFact label="Most turns" value={user.max_turns} />
          <Fact wide label="Ends when">
            {user.ends_when || "The goal is met, or plainly can't be"}
          </Fact>
        </Facts>
      )}
    </>
  );
}
