import type { ReactNode } from "react";
import { EvaluationsScreen } from "@/screens/pipeline/evaluations/evaluations-screen";

export default function Page(): ReactNode {
  return <EvaluationsScreen />;
}
