import type { ReactNode } from "react";
import { NewRolloutScreen } from "@/screens/release/rollouts/new-rollout-screen";

export default function Page(): ReactNode {
  return <NewRolloutScreen />;
}
