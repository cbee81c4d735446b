import type { ReactNode } from "react";
import { NewExperimentScreen } from "@/screens/release/experiments/new-experiment-screen";

export default function Page(): ReactNode {
  return <NewExperimentScreen />;
}
