import type { ReactNode } from "react";
import { NewExperimentScreen } from "@/screens/experiments/new-experiment-screen";

export default function Page(): ReactNode {
  return <NewExperimentScreen />;
}
