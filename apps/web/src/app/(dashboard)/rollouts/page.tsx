import type { ReactNode } from "react";
import { RolloutsScreen } from "@/screens/release/rollouts/rollouts-screen";

export default function Page(): ReactNode {
  return <RolloutsScreen />;
}
