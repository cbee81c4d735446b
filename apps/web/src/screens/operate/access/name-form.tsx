import { useMutation } from "@tanstack/react-query";
import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { Button } from "@/ui/button";
import { TextField } from "@/ui/form/fields";
import { Form } from "@/ui/form/form";
import { saveEdit } from "@/ui/save-edit";
import { toast } from "@/ui/toast";

const WORDS = {
  "PUT /account/name": { label: "Your name", submit: "Save name", done: "Name saved" },
  "PUT /organization/name": { label: "Name", submit: "Rename", done: "Organization renamed" },
};

type Props = { route: keyof typeof WORDS; name: string; className?: string; children?: ReactNode };

export function NameForm({ route, name, className, children }: Props): ReactNode {
  const { label, submit, done } = WORDS[route];
  const router = useRouter();
  const [base, setBase] = useState({ name });
  const [typed, setTyped] = useState(name);
  const save = useMutation({
    mutationFn: () => saveEdit(route, { name: typed.trim() }, base),
    onSuccess: (saved) => {
      setBase(saved);
      setTyped(saved.name);
      toast(done);
      router.refresh();
    },
  });
  return (
    <Form error={save.error} saved={base} onSubmit={() => save.mutate()}>
      <TextField
        name="name"
        label={label}
        className={className}
        value={typed}
        onChange={({ target }) => setTyped(target.value)}
        required
      />
      {children}
      <Button type="submit" busy={save.isPending}>
        {submit}
      </Button>
    </Form>
  );
}
