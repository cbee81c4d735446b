import { pageOf } from "@/app/page-of";
import { CaseRunsScreen } from "@/screens/release/experiments/case-runs-screen";

export default pageOf(CaseRunsScreen);
