import { pageOf } from "@/app/page-of";
import { ConversationScreen } from "@/screens/pipeline/conversations/conversation-screen";

export default pageOf(ConversationScreen);
