export { ReviewScreen as default } from "@/screens/quality/review/review-screen";
