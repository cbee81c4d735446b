import { pageOf } from "@/app/page-of";
import { DecisionScreen } from "@/screens/release/decision/decision-screen";

export default pageOf(DecisionScreen);
