import { redirect } from "next/navigation";
import { paths } from "@/client/paths";

export default function Page(): never {
  redirect(paths.settings("organization"));
}
