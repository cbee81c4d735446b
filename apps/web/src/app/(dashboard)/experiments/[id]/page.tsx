import { pageOf } from "@/app/page-of";
import { ExperimentScreen } from "@/screens/release/experiments/experiment-screen";

export default pageOf(ExperimentScreen);
