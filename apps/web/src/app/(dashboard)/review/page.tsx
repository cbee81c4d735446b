import type { ReactNode } from "react";
import { ReviewScreen } from "@/screens/quality/review/review-screen";

export default function Page(): ReactNode {
  return <ReviewScreen />;
}
