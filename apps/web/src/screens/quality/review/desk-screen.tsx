import { countOf } from "@crivo/core/values/text";
import { CircleCheck } from "lucide-react";
import { type ReactNode, useEffect } from "react";
import { fileUrl } from "@/client/api";
import { useApiMutation } from "@/client/hooks";
import { paths } from "@/client/paths";
import { Badge } from "@/ui/badge";
import { Button, ButtonLink } from "@/ui/button";
import { Card } from "@/ui/card";
import { formatNumber } from "@/ui/format";
import { Page } from "@/ui/page";
import { Failed, Loading, NothingYet } from "@/ui/states";
import { AttachmentSource } from "@/ui/viewers/attachments";
import { AnswerCard } from "./answer-card.tsx";
import { RunCards } from "./run-cards.tsx";

/** `above` stands over the item, and `whenEmpty` is a further action for when none waits. */
type DeskProps = { name: string; above?: ReactNode; whenEmpty?: ReactNode };

/** The item is claimed only when asked for, never by a refresh, so that it can't change under the reviewer's hands. */
export function DeskScreen({ name, above, whenEmpty }: DeskProps): ReactNode {
  const { data, error, mutate: claim } = useApiMutation("POST /review-queues/{name}/claim");
  useEffect(() => claim({ name }), [claim, name]);
  const next = (): void => claim({ name });
  const item = data?.item;

  return (
    <Page
      title={item?.task === "adjudication" ? "Adjudicate" : "Review"}
      breadcrumbs={[
        { label: "Review", href: paths.review() },
        { label: name, href: paths.reviewQueue(name) },
      ]}
      badges={<span role="status">{item && <Badge>{`${formatNumber(data.waiting)} left`}</Badge>}</span>}
    >
      {above}
      {error && <Failed what="the next item" error={error} onRetry={next} />}
      {!error && !data && <Loading what="the next item" />}
      {item && (
        <div key={`${item.id} ${item.task}`} className="grid items-start gap-5 lg:grid-cols-[minmax(0,1fr)_23rem]">
          <AttachmentSource
            value={(digest) => fileUrl("GET /review-items/{id}/attachments/{digest}", { id: item.id, digest })}
          >
            <RunCards item={item} />
          </AttachmentSource>
          <AnswerCard item={item} onDone={next} />
        </div>
      )}
      {data && !item && (
        <Card>
          <NothingYet
            icon={CircleCheck}
            title="Nothing waits for you"
            action={
              <>
                {whenEmpty}
                {data.skipped > 0 && (
                  <Button onClick={() => claim({ name, revisit_skipped: true })}>
                    {`Revisit ${countOf(data.skipped, "skipped item")}`}
                  </Button>
                )}
                <ButtonLink href={paths.reviewQueue(name)}>See the queue</ButtonLink>
              </>
            }
          >
            Any items that are left need other people, or are reserved by them.
          </NothingYet>
        </Card>
      )}
    </Page>
  );
}
