export { NewExperimentScreen as default } from "@/screens/release/experiments/new-experiment-screen";
