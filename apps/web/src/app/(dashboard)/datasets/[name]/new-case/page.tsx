import { pageOf } from "@/app/page-of";
import { NewCaseScreen } from "@/screens/quality/datasets/case-screen";

export default pageOf(NewCaseScreen);
