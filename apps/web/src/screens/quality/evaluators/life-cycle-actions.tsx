import { Pause, Play } from "lucide-react";
import type { ReactNode } from "react";
import { api } from "@/client/api";
import type { Evaluator } from "@/client/resources";
import { Button } from "@/ui/button";
import { FormDialog } from "@/ui/dialog";
import { toastApplied } from "@/ui/toast-applied";

export function LifeCycleActions({ evaluator: { name, state } }: { evaluator: Evaluator }): ReactNode {
  if (state === "retired") return null;
  return (
    <>
      <FormDialog
        danger
        title={`Retire ${name}`}
        description="It stops judging and leaves the inventory. Its versions and evaluations stay. No policy may still use it."
        trigger={<Button variant="ghost">Retire</Button>}
        submitLabel="Retire evaluator"
        onSubmit={async () => toastApplied(await api("POST /evaluators/{name}/retire", { name }), `Retired ${name}.`)}
      />
      {state === "paused" ? (
        <FormDialog
          key="resume"
          title={`Resume ${name}`}
          description="It goes on with its queued work and with what was received in the last 24 hours. A gate waits for anything older, and can have it judged."
          trigger={<Button icon={Play}>Resume</Button>}
          submitLabel="Resume evaluator"
          onSubmit={async () => toastApplied(await api("POST /evaluators/{name}/resume", { name }), `Resumed ${name}.`)}
        />
      ) : (
        <FormDialog
          key="pause"
          title={`Pause ${name}`}
          description="It stops sampling and judging. Every gate that relies on it stays shut until it is resumed."
          trigger={<Button icon={Pause}>Pause</Button>}
          submitLabel="Pause evaluator"
          onSubmit={async () => toastApplied(await api("POST /evaluators/{name}/pause", { name }), `Paused ${name}.`)}
        />
      )}
    </>
  );
}
