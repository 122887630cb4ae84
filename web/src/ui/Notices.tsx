import "./notices.css";
import { signal } from "@preact/signals";
import { X } from "lucide-preact";

export interface Notice {
  /** A later notice takes the place of one with the same key. */
  key: string;
  text: string;
  tone?: "plain" | "warning";
  actions?: { title: string; run: () => void }[];
  /** It cannot be dismissed, since it says what state the app is in. */
  lasting?: boolean;
}

const notices = signal<Notice[]>([]);
const announcement = signal("");

/** Shows a banner above every screen. */
export function notify(notice: Notice): void {
  notices.value = [...notices.peek().filter(({ key }) => key !== notice.key), notice];
}

export function withdraw(key: string): void {
  notices.value = notices.peek().filter((notice) => notice.key !== key);
}

/** Tells a screen reader what others can see has happened. */
export function announce(text: string): void {
  announcement.value = text === announcement.peek() ? `${text}\u00a0` : text;
}

/** A screen reader can come upon it later, when it is no longer true. */
export function forgetAnnouncement(): void {
  announcement.value = "";
}

export function Notices() {
  return (
    <div role="status">
      {notices.value.map(({ key, text, tone, actions, lasting }) => (
        <div key={key} class={`notice row ${tone ?? "plain"}`}>
          <p>{text}</p>
          {actions?.map(({ title, run }) => (
            <button key={title} type="button" onClick={run}>
              {title}
            </button>
          ))}
          {!lasting && (
            <button type="button" class="quiet icon" aria-label="Dismiss" onClick={() => withdraw(key)}>
              <X />
            </button>
          )}
        </div>
      ))}
      <p class="unseen">{announcement}</p>
    </div>
  );
}
