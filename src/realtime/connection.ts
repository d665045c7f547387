import type { Cancel, Clock } from '../platform/clock.ts';
import type { Page } from '../platform/page.ts';
import type {
  ActivityMode,
  ConnectionStatus,
  Feed,
  FeedReader,
  FeedReport,
  StartFeed,
  TransportChoice,
} from './feed.ts';

/** A proxy may swallow the upgrade without refusing it, so the poll does not wait for the socket to fail. */
export const SOCKET_HEAD_START_MS = 2000;

export interface Transports {
  startPoll: StartFeed;
  /** The socket's code is fetched apart from what the first paint needs. */
  loadSocket(): Promise<StartFeed>;
}

/**
 * This tab's own connection: the socket whenever it works, and the long poll whenever it does not.
 * Both resume from the reader's cursor, so they may overlap.
 */
export class Connection implements Feed {
  private socket: Feed | undefined;
  private poll: Feed | undefined;
  private status: ConnectionStatus;
  private lacksSocketCode = false;
  private cancelHeadStart: Cancel | undefined;
  /** Aborts when the browser goes offline or the connection is stopped. */
  private run: AbortController | undefined;
  private readonly unwatch: Cancel;

  constructor(
    private readonly choice: TransportChoice,
    private readonly transports: Transports,
    private readonly platform: { clock: Clock; page: Page },
    private readonly reader: FeedReader,
  ) {
    this.status = { state: 'connecting', transport: choice === 'poll' ? 'poll' : 'socket' };
    this.unwatch = platform.page.watch(({ isOnline }) => this.follow(isOnline));
    this.follow(platform.page.status().isOnline);
  }

  check(): void {
    if (this.lacksSocketCode && this.run) void this.startSocket(this.run.signal);
    this.socket?.check();
    this.poll?.check();
  }

  markActive(mode: ActivityMode): void {
    this.socket?.markActive(mode);
    this.poll?.markActive(mode);
  }

  stop(): void {
    this.unwatch();
    this.halt();
  }

  private follow(isOnline: boolean): void {
    if (!isOnline) {
      this.halt();
      this.setStatus({ ...this.status, state: 'offline' });
    } else if (!this.run) {
      this.run = new AbortController();
      this.setStatus({ ...this.status, state: 'connecting' });
      if (this.choice === 'poll') this.startPoll();
      else void this.startSocket(this.run.signal);
    }
  }

  private halt(): void {
    this.run?.abort();
    this.run = undefined;
    this.socket?.stop();
    this.socket = undefined;
    this.stopPoll();
  }

  private async startSocket(signal: AbortSignal): Promise<void> {
    this.lacksSocketCode = false;
    this.cancelHeadStart?.();
    this.cancelHeadStart = this.platform.clock.after(SOCKET_HEAD_START_MS, () => this.startPoll());
    const start = await this.transports.loadSocket().catch(() => undefined);
    if (signal.aborted) return;
    this.lacksSocketCode = !start;
    if (start) this.socket = start(this.readerFor((report) => this.hearSocket(report)));
    else this.hearSocket({ type: 'status', status: { state: 'offline', transport: 'socket' } });
  }

  private startPoll(): void {
    if (this.choice === 'socket') return;
    this.poll ??= this.transports.startPoll(this.readerFor((report) => this.hearPoll(report)));
  }

  private stopPoll(): void {
    this.cancelHeadStart?.();
    this.poll?.stop();
    this.poll = undefined;
  }

  private hearSocket(report: FeedReport): void {
    const hasFallback = this.choice === 'auto';
    if (report.type !== 'status') {
      if (report.type !== 'unavailable' || !hasFallback) this.reader.report(report);
    } else if (report.status.state === 'online' || !hasFallback) {
      this.stopPoll();
      this.setStatus(report.status);
    } else if (!this.poll) {
      this.setStatus({ state: 'connecting', transport: 'poll' });
      this.startPoll();
    }
  }

  private hearPoll(report: FeedReport): void {
    if (report.type !== 'status') return this.reader.report(report);
    // The server is back, so the socket need not sit out its wait.
    if (report.status.state === 'online' && this.status.state === 'offline') this.socket?.check();
    this.setStatus(report.status);
  }

  private readerFor(report: FeedReader['report']): FeedReader {
    return { cursor: () => this.reader.cursor(), report };
  }

  private setStatus(status: ConnectionStatus): void {
    this.status = status;
    this.reader.report({ type: 'status', status });
  }
}
