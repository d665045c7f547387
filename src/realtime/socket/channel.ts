import type { Cancel } from '../../platform/clock.ts';
import type { Socket } from '../../platform/network.ts';
import type { Platform } from '../../platform/platform.ts';
import {
  decodeFrame,
  encodeFrame,
  SocketEvent,
  type Frame,
  type PushedRequest,
  type PushedResponse,
} from '../../protocol/socket.ts';
import type { SocketTimers } from './timers.ts';

export interface ChannelListener {
  connected(): void;
  request(request: PushedRequest): void;
  reconnectRequired(): void;
  messageLoss(): void;
  /** The socket closed or a ping went unanswered. After the latter it may yet come back. */
  lost(): void;
}

/** One WebSocket, its frames and its pings. */
export class Channel {
  private readonly socket: Socket;
  private lastEventId = 0;
  private awaitedPing: number | undefined;
  private cancelTimer: Cancel | undefined;

  constructor(
    url: string,
    private readonly platform: Pick<Platform, 'clock' | 'network'>,
    private readonly timers: () => SocketTimers,
    private readonly listener: ChannelListener,
  ) {
    this.socket = platform.network.openSocket(url, {
      receive: (text) => this.receive(decodeFrame(text)),
      closed: () => listener.lost(),
    });
  }

  ping(): void {
    if (this.awaitedPing !== undefined) return;
    this.awaitedPing = this.emit(SocketEvent.Ping);
    this.schedule(this.timers().pongMs, () => {
      this.awaitedPing = undefined;
      this.listener.lost();
    });
  }

  markActive(): void {
    this.emit(SocketEvent.Activity, [{ state: 'active' }]);
  }

  respond(response: PushedResponse): boolean {
    return this.send({ kind: 'message', data: JSON.stringify(response) });
  }

  close(): void {
    this.cancelTimer?.();
    this.socket.close();
  }

  private receive(frame: Frame | undefined): void {
    if (frame?.kind === 'heartbeat') this.send(frame);
    else if (frame?.kind === 'disconnect') this.listener.lost();
    else if (frame?.kind === 'event') this.hear(frame);
    else if (frame?.kind === 'answer' && frame.id === this.awaitedPing) this.restartPings();
    else if (frame?.kind === 'message') {
      // The answer to a ping may be queued behind a backlog, which shows just as well that we are connected.
      this.restartPings();
      this.listener.request(JSON.parse(frame.data));
    }
  }

  private hear({ name, args }: Extract<Frame, { kind: 'event' }>): void {
    if (name === SocketEvent.Connected) {
      this.restartPings();
      this.listener.connected();
    } else if (name === SocketEvent.Reconnect) {
      this.listener.reconnectRequired();
    } else if (name === SocketEvent.MessageLoss) {
      this.emit(SocketEvent.ProcessedMessageLoss, args);
      this.listener.messageLoss();
    }
  }

  private restartPings(): void {
    this.awaitedPing = undefined;
    this.schedule(this.timers().pingMs, () => this.ping());
  }

  private schedule(delayMs: number, action: () => void): void {
    this.cancelTimer?.();
    this.cancelTimer = this.platform.clock.after(delayMs, action);
  }

  private emit(name: string, args?: unknown[]): number {
    const id = ++this.lastEventId;
    this.send({ kind: 'event', id, wantsAnswer: true, name, args });
    return id;
  }

  private send(frame: Frame): boolean {
    return this.socket.send(encodeFrame(frame));
  }
}
