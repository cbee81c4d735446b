import { pageOf } from "@/app/page-of";
import { TraceScreen } from "@/screens/pipeline/senders/trace-screen";

export default pageOf(TraceScreen);
