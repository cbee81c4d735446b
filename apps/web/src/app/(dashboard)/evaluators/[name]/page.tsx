import type { ReactNode } from "react";
import { EvaluatorScreen } from "@/screens/quality/evaluators/evaluator-screen";

export default async function Page({ params }: { params: Promise<{ name: string }> }): Promise<ReactNode> {
  return <EvaluatorScreen name={decodeURIComponent((await params).name)} />;
}
