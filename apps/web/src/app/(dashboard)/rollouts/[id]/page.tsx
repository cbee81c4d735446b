import { pageOf } from "@/app/page-of";
import { RolloutScreen } from "@/screens/release/rollouts/rollout-screen";

export default pageOf(RolloutScreen);
