import type { ReactNode } from "react";
import { NewEvaluatorScreen } from "@/screens/quality/evaluators/new-evaluator-screen";

export default function Page(): ReactNode {
  return <NewEvaluatorScreen />;
}
