import { pageOf } from "@/app/page-of";
import { GateDeskScreen } from "@/screens/release/gate/gate-desk-screen";

export default pageOf(GateDeskScreen);
