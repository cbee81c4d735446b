import type { ReactNode } from "react";
import type { Evaluation } from "@/client/resources";
import { nameOfSubject } from "@/screens/records/subjects/subject";
import { Badge } from "@/ui/badge";
import { Card } from "@/ui/card";
import { Disclosure } from "@/ui/disclosure";
import { Tabs } from "@/ui/tabs";
import { Code, Muted } from "@/ui/values";
import { TextViewer } from "@/ui/viewers/text-viewer";

type Seen = NonNullable<Evaluation["memory"]>;

/** What the judge was shown of its memory for this execution. */
export function MemoryCard({ memory }: { memory: Seen }): ReactNode {
  const { method, guidelines, episodes } = memory;
  const guidelineList = (
    <ul className="space-y-2">
      {guidelines.map(({ id, measure, text }) => (
        <li key={id} className="wrap-anywhere">
          <Code>{measure}</Code> {text}
        </li>
      ))}
    </ul>
  );
  const episodeList = (
    <div className="space-y-2">
      {episodes.map((episode) => (
        <SeenEpisode key={episode.label_id} episode={episode} />
      ))}
    </div>
  );
  const none = <Muted>The judge saw none.</Muted>;
  return (
    <Card
      title="Memory seen"
      actions={<Badge>{method === "embedding" ? "Ranked by embedding" : "Ranked by words"}</Badge>}
    >
      <Tabs
        label="Memory seen"
        tabs={[
          { id: "episodes", label: "Episodes", count: episodes.length, content: episodes.length ? episodeList : none },
          {
            id: "guidelines",
            label: "Guidelines",
            count: guidelines.length,
            content: guidelines.length ? guidelineList : none,
          },
        ]}
      />
    </Card>
  );
}

function SeenEpisode({ episode }: { episode: Seen["episodes"][number] }): ReactNode {
  const { measure, value, judge_value, judge_was_wrong, input, output, rationale } = episode;
  return (
    <Disclosure
      summary={
        <>
          <span className="min-w-0 truncate font-medium">{nameOfSubject(episode)}</span>
          {judge_was_wrong && <Badge tone="warn">Judge gave {String(judge_value)}</Badge>}
          <span className="ml-auto min-w-0 truncate text-muted">
            {measure}: {String(value)}
          </span>
        </>
      }
    >
      {input === null && <Muted>Its text has been erased.</Muted>}
      {input && <TextViewer label="Input" text={input} />}
      {output && <TextViewer label="Output" text={output} />}
      {rationale && <TextViewer label="Reviewer's reason" text={rationale} />}
    </Disclosure>
  );
}
