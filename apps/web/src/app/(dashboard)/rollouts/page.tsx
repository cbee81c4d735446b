import type { ReactNode } from "react";
import { RolloutsScreen } from "@/screens/rollouts/rollouts-screen";

export default function Page(): ReactNode {
  return <RolloutsScreen />;
}
