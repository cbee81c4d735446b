import { pageOf } from "@/app/page-of";
import { CaseScreen } from "@/screens/quality/datasets/case-screen";

export default pageOf(CaseScreen);
