import type { Cancel } from '../platform/clock.ts';
import type { Platform } from '../platform/platform.ts';
import type { TabGroup } from '../platform/tabs.ts';
import type { ActivityMode, Feed, FeedReader, FeedReport, StartFeed } from './feed.ts';

/** How often a tab that is on screen asks whether the leader is still awake, and how long it waits. */
export const ROLL_CALL_MS = 15_000;
export const LEADER_PATIENCE_MS = 3000;

type Note = FeedReport | { type: 'roll-call' } | { type: 'check' } | { type: 'active'; mode: ActivityMode };

/** One tab holds the connection and passes on what it hears. Each tab keeps its own cursor. */
export class SharedFeed implements Feed {
  private readonly group: TabGroup<Note> | undefined;
  private own: Feed | undefined;
  private lastStatus: FeedReport | undefined;
  private cancelTimer: Cancel | undefined;
  private leaderOfflineSince: number | undefined;
  private isStopped = false;

  constructor(
    name: string,
    private readonly connect: StartFeed,
    private readonly platform: Pick<Platform, 'clock' | 'page' | 'tabs'>,
    private readonly reader: FeedReader,
  ) {
    this.group = platform.tabs.join<Note>(name, {
      hear: (note) => (this.own ? this.hearFollower(this.own, note) : this.hearLeader(note)),
      setLeading: (isLeading) => this.setLeading(isLeading),
    });
    this.callRoll();
  }

  check(): void {
    if (this.own) return this.own.check();
    this.group?.tell({ type: 'check' });
    this.callRoll();
  }

  markActive(mode: ActivityMode): void {
    if (this.own) this.own.markActive(mode);
    else this.group?.tell({ type: 'active', mode });
  }

  stop(): void {
    this.isStopped = true;
    this.group?.leave();
  }

  private setLeading(isLeading: boolean): void {
    this.leaderOfflineSince = undefined;
    this.cancelTimer?.();
    if (isLeading) {
      this.own ??= this.connect({
        cursor: () => this.reader.cursor(),
        report: (report) => this.share(report),
      });
    } else {
      this.own?.stop();
      this.own = undefined;
      this.planRollCall();
    }
  }

  private share(report: FeedReport): void {
    if (report.type === 'status') this.lastStatus = report;
    this.group?.tell(report);
    this.reader.report(report);
  }

  private hearFollower(own: Feed, note: Note): void {
    if (note.type === 'check') own.check();
    if (note.type === 'active') own.markActive(note.mode);
    if (note.type !== 'roll-call') return;
    if (this.lastStatus) this.group?.tell(this.lastStatus);
    // An empty span shows a tab that is behind that it has missed something.
    const cursor = this.reader.cursor();
    this.group?.tell({ type: 'events', envelopes: [], span: { after: cursor, upTo: cursor } });
  }

  private hearLeader(note: Note): void {
    if (note.type === 'roll-call' || note.type === 'check' || note.type === 'active') return;
    this.planRollCall();
    this.reader.report(note);
    if (note.type === 'status') this.judgeLeader(note.status.state === 'online');
  }

  /** A leader may be offline for a reason of its own, such as a token that it cannot renew. */
  private judgeLeader(isOnline: boolean): void {
    const { clock, page } = this.platform;
    this.leaderOfflineSince = isOnline ? undefined : (this.leaderOfflineSince ?? clock.now());
    const isOverdue = clock.now() - (this.leaderOfflineSince ?? Infinity) >= ROLL_CALL_MS;
    if (isOverdue && page.status().isVisible && page.status().isOnline) this.group?.takeOver();
  }

  private planRollCall(): void {
    this.cancelTimer?.();
    if (!this.isStopped) this.cancelTimer = this.platform.clock.after(ROLL_CALL_MS, () => this.callRoll());
  }

  /** Browsers freeze tabs in the background, and a frozen leader keeps its lock. */
  private callRoll(): void {
    if (this.own) return;
    this.cancelTimer?.();
    this.group?.tell({ type: 'roll-call' });
    this.cancelTimer = this.platform.clock.after(LEADER_PATIENCE_MS, () => {
      if (this.platform.page.status().isVisible) this.group?.takeOver();
      else this.planRollCall();
    });
  }
}
