import { pageOf } from "@/app/page-of";
import { AgentScreen } from "@/screens/release/agent/agent-screen";

export default pageOf(AgentScreen);
