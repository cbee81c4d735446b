import type { ReactNode } from "react";
import { ReviewScreen } from "@/screens/review/review-screen";

export default function Page(): ReactNode {
  return <ReviewScreen />;
}
