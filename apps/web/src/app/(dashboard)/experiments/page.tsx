import type { ReactNode } from "react";
import { ExperimentsScreen } from "@/screens/release/experiments/experiments-screen";

export default function Page(): ReactNode {
  return <ExperimentsScreen />;
}
