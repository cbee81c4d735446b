import type { ReactNode } from "react";
import { EvaluationScreen } from "@/screens/pipeline/evaluations/evaluation-screen";

export default async function Page({ params }: { params: Promise<{ id: string }> }): Promise<ReactNode> {
  return <EvaluationScreen id={decodeURIComponent((await params).id)} />;
}
