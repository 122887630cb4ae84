/** The editor's dialogs. Each is about one place in the text, and closes if the text changes beneath it. */

import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Remote } from "../../engine/lane";
import { useCall } from "../../engine/useCall";
import { files } from "../../store/files";
import { Dialog } from "../../ui/Dialog";
import { announce } from "../../ui/Notices";
import { Problems } from "../../ui/Problems";
import { useAttempt } from "../useAttempt";
import { type Choice, Choices } from "./Choices";
import * as calls from "./calls";
import { type Spot, typing } from "./calls";
import { COMMANDS, keyName } from "./commands";
import { problemsIn } from "./diagnostics";
import { applyEdits, applyFix, type Snapshot } from "./edits";
import { outline } from "./marks";
import type { OpenFile } from "./OpenFile";
import { type About, jump, question } from "./session";

interface Props {
  open: OpenFile;
  spot: Spot;
}

const NO_NAME = "Put the cursor on a name first, such as that of a rule, a table or an option.";

function close(): void {
  question.value = null;
}

/** The work waits until the dialog has given the focus back. */
const closingFor = (work: () => unknown) => () => {
  close();
  setTimeout(work);
};

interface AnswerProps<Result> {
  call: Remote<Spot, Result>;
  spot: Spot;
  nothing: string;
  children: (result: NonNullable<Result>, snapshot: Snapshot) => ComponentChildren;
}

function Answer<Result>({ call, spot, nothing, children }: AnswerProps<Result>) {
  const snapshot = files.value;
  const { result, problems } = useCall(
    async (signal) => ({ found: await typing.call(call, spot, { signal }), snapshot }),
    [snapshot],
  );
  const found = result?.found;
  if (found && !(Array.isArray(found) && !found.length)) return children(found, result.snapshot);
  return (
    <div role="status">
      {problems.length ? <Problems problems={problems} /> : <p>{result ? nothing : "Looking…"}</p>}
    </div>
  );
}

function Outline({ open, spot }: Props) {
  const headings = open.state.value.field(outline);
  const listed = (items: calls.Heading[], depth: number): Choice[] =>
    items.flatMap(({ name, sort, range, children }) => {
      const isTitle = sort === "chapter" || sort === "section";
      if (sort === "section" && depth && children.length) return listed(children, depth);
      const choose = closingFor(() => jump(spot, range));
      const own = { words: name, content: isTitle ? <b>{name}</b> : name, aside: isTitle ? "" : sort, depth, choose };
      return [own, ...listed(children, depth + 1)];
    });
  if (!headings?.length)
    return <p>{headings ? "Chapters and rules are listed here, once there are some." : "Looking…"}</p>;
  return <Choices choices={listed(headings, 0)} />;
}

function Commands({ open: { view } }: Props) {
  const choices = COMMANDS.filter(({ edits }) => !edits || !view.state.readOnly).map(({ title, key, run }) => ({
    words: title,
    content: title,
    aside: keyName(key),
    choose: closingFor(() => {
      view.focus();
      run(view);
    }),
  }));
  return (
    <>
      <Choices choices={choices} />
      {!view.state.readOnly && <p class="soft rules-keys">To leave the text by keyboard, press Esc and then Tab.</p>}
    </>
  );
}

function Places({ spot, call }: { spot: Spot; call: Remote<Spot, calls.Excerpt[]> }) {
  const choice = ({ range, line, before, text, after }: calls.Excerpt): Choice => ({
    words: `${range.file} ${before}${text}${after}`,
    content: (
      <code>
        {before}
        <mark>{text}</mark>
        {after}
      </code>
    ),
    aside: `${range.file}, line ${line}`,
    choose: closingFor(() => jump(spot, range)),
  });
  return (
    <Answer call={call} spot={spot} nothing={NO_NAME}>
      {(found) => <Choices choices={found.map(choice)} />}
    </Answer>
  );
}

/** The deep check's fixes are known only to the other worker, so they come from the problems that are shown. */
function Fixes({ open: { view }, spot }: Props) {
  const snapshot = files.value;
  const { result, problems, pending } = useCall((signal) => typing.call(calls.fixes, spot, { signal }), [snapshot]);
  const here = problemsIn(view.state).filter(({ from, to }) => from <= spot.position && spot.position <= to);
  const known = here.flatMap((each) => (each.snapshot === snapshot ? each.problem.fixes : []));
  const fixes = new Map([...known, ...((!pending && result) || [])].map((fix) => [fix.title, fix]));
  const choices = [...fixes].map(([title, fix]) => ({
    words: title,
    content: title,
    choose: closingFor(() => applyFix(view, fix, snapshot)),
  }));
  if (choices.length) return <Choices choices={choices} />;
  const nothing = "Put the cursor on an underlined problem, or in a house rule on a name that it inherits.";
  return (
    <div role="status">
      {problems.length ? <Problems problems={problems} /> : <p>{pending ? "Looking…" : nothing}</p>}
    </div>
  );
}

function RenameForm({ open: { view }, spot, present }: Props & { present: string }) {
  const [name, setName] = useState(present);
  const input = useRef<HTMLInputElement>(null);
  useEffect(() => {
    input.current?.focus();
    input.current?.select();
  }, []);
  const { pending, problems, submit } = useAttempt(async (signal) => {
    const snapshot = files.peek();
    const edits = await typing.call(calls.renaming, { ...spot, name }, { signal });
    await applyEdits(view, edits, snapshot);
    announce(`Renamed to ${name}.`);
    close();
  });
  return (
    <form class="stack rules-form" onSubmit={submit}>
      <label for="rules-rename">New name for {present}</label>
      <input
        id="rules-rename"
        ref={input}
        value={name}
        autocomplete="off"
        autocapitalize="off"
        spellcheck={false}
        onInput={(event) => setName(event.currentTarget.value)}
      />
      <div role="alert">
        <Problems problems={problems} />
      </div>
      <div class="row">
        <span class="soft">It changes in all your rules and games that use it.</span>
        <button type="submit" class="primary">
          {pending ? "Renaming…" : "Rename"}
        </button>
      </div>
    </form>
  );
}

function Rename(props: Props) {
  return (
    <Answer call={calls.presentName} spot={props.spot} nothing={NO_NAME}>
      {(present) => <RenameForm {...props} present={present} />}
    </Answer>
  );
}

const DIALOGS: Record<About, [title: string, Body: (props: Props) => ComponentChildren]> = {
  outline: ["Contents", Outline],
  commands: ["At the cursor", Commands],
  definitions: ["Definitions", ({ spot }) => <Places spot={spot} call={calls.definitions} />],
  uses: ["Uses", ({ spot }) => <Places spot={spot} call={calls.uses} />],
  fixes: ["Fix or copy", Fixes],
  rename: ["Rename", Rename],
};

export function Questions({ open }: { open: OpenFile }) {
  if (!question.value) return null;
  const { about, spot } = question.value;
  const [title, Body] = DIALOGS[about];
  return (
    <Dialog key={about} title={title} onClose={close}>
      <Body open={open} spot={spot} />
    </Dialog>
  );
}
