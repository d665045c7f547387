import { raiseSharedMark } from './shared-mark.ts';

export interface TabMember<Note> {
  hear(note: Note): void;
  /** Called when this tab becomes the group's one leader, and when it stops being that. */
  setLeading(isLeading: boolean): void;
}

export interface TabGroup<Note> {
  tell(note: Note): void;
  /** Takes the lead from a tab that has stopped answering. */
  takeOver(): void;
  leave(): void;
}

/** Cooperation between the tabs of one origin. */
export interface Tabs {
  /** Runs `work` in one tab at a time. */
  exclusive<T>(name: string, work: () => Promise<T>): Promise<T>;
  join<Note>(name: string, member: TabMember<Note>): TabGroup<Note>;
  /** Raises a shared number to `value` if that is over `margin` above it. Of tabs that try at once, one does. */
  raise: (name: string, value: number, margin: number) => Promise<boolean>;
}

/** For pages that have no Web Locks, such as those served over plain HTTP: each tab leads itself. */
export const loneTab: Tabs = {
  exclusive: (_name, work) => work(),
  raise: raiseSharedMark,
  join(_name, member) {
    member.setLeading(true);
    return { tell() {}, takeOver() {}, leave: () => member.setLeading(false) };
  },
};

function joinByLock<Note>(name: string, member: TabMember<Note>): TabGroup<Note> {
  const membership = new AbortController();
  let channel: BroadcastChannel | undefined;
  let candidacy = new AbortController();

  function stand(steal = false): void {
    candidacy.abort();
    const { signal } = (candidacy = new AbortController());
    const lead = (): Promise<unknown> | undefined => {
      if (signal.aborted) return undefined;
      member.setLeading(true);
      return new Promise((release) => signal.addEventListener('abort', release));
    };
    navigator.locks.request(name, steal ? { steal } : { signal }, lead).catch((error: DOMException) => {
      if (signal.aborted) return;
      // Any other error means that the browser blocks locks along with storage, so the tab is on its own.
      const wasStolen = error.name === 'AbortError';
      member.setLeading(!wasStolen);
      if (wasStolen) stand();
    });
  }

  function enter(): void {
    channel = new BroadcastChannel(name);
    channel.addEventListener('message', (event) => member.hear(event.data));
    stand();
  }

  function exit(): void {
    candidacy.abort();
    channel?.close();
    channel = undefined;
    member.setLeading(false);
  }

  // A page that holds a lock or a channel cannot be kept for the back button.
  addEventListener('pagehide', exit, { signal: membership.signal });
  addEventListener('pageshow', (event) => event.persisted && enter(), { signal: membership.signal });
  enter();
  return {
    tell: (note) => channel?.postMessage(note),
    takeOver: () => stand(true),
    leave() {
      membership.abort();
      exit();
    },
  };
}

/** A frozen tab may hold a lock for ever, and doing the work twice is better than never. */
const LOCK_PATIENCE_MS = 5000;

/** Other tabs see a change to storage a moment late, so the lock is kept this long after the work. */
const STORAGE_LAG_MS = 300;

function exclusiveByLock<T>(name: string, work: () => Promise<T>): Promise<T> {
  return new Promise((resolve) => {
    async function hold(): Promise<void> {
      const result = work();
      resolve(result);
      await Promise.allSettled([result]);
      await new Promise((release) => setTimeout(release, STORAGE_LAG_MS));
    }
    navigator.locks
      .request(name, { signal: AbortSignal.timeout(LOCK_PATIENCE_MS) }, hold)
      .catch(() => resolve(work()));
  });
}

export function browserTabs(): Tabs {
  return 'locks' in navigator ? { ...loneTab, exclusive: exclusiveByLock, join: joinByLock } : loneTab;
}
