export { NewRolloutScreen as default } from "@/screens/release/rollouts/new-rollout-screen";
