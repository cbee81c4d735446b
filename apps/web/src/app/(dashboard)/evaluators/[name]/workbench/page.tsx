import { pageOf } from "@/app/page-of";
import { WorkbenchScreen } from "@/screens/quality/workbench/workbench-screen";

export default pageOf(WorkbenchScreen);
