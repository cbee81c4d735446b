import type { ReactNode } from "react";
import { NewRolloutScreen } from "@/screens/rollouts/new-rollout-screen";

export default function Page(): ReactNode {
  return <NewRolloutScreen />;
}
