import { pageOf } from "@/app/page-of";
import { ExecutionScreen } from "@/screens/pipeline/executions/execution-screen";

export default pageOf(ExecutionScreen);
