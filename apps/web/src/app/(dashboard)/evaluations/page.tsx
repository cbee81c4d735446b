import type { ReactNode } from "react";
import { EvaluationsScreen } from "@/screens/evaluations/evaluations-screen";

export default function Page(): ReactNode {
  return <EvaluationsScreen />;
}
