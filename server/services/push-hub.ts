import { isWithin } from './identity/confinement.ts';
import { SessionWatch } from './identity/session-watch.ts';
import { CAPS } from './limit-table.ts';
import type { PushSources } from './push-feed.ts';
import { PushSocket, type Wire } from './push-socket.ts';
import type { SocketGrant } from './push-tickets.ts';
import { Refusal } from './refusal.ts';

const TICK_MS = 1000;
/** A second's ticks are spread over it, since thousands at once would hold up the messages. */
const SHARES = 20;
/** On shutdown, how long answers to pushes already sent are waited for. */
const DRAIN_MS = 1000;

/** The sockets that are open on this node. */
export class PushHub {
  private readonly socketsByUser = new Map<string, Set<PushSocket>>();
  private timer: NodeJS.Timeout | undefined;
  private isDraining = false;
  private readonly watch: SessionWatch;

  constructor(private readonly sources: PushSources) {
    this.watch = new SessionWatch(sources.context);
  }

  get socketCount(): number {
    return this.all().length;
  }

  start(): void {
    let due: PushSocket[] = [];
    let sharesLeft = 0;
    this.timer = setInterval(() => {
      if (sharesLeft === 0) [due, sharesLeft] = [this.all(), SHARES];
      this.tick(due.splice(0, Math.ceil(due.length / sharesLeft--)));
    }, TICK_MS / SHARES);
  }

  /** Refuses a user who may not open another socket here. */
  admit(userId: string): void {
    if (this.isDraining) throw new Refusal(503, 'The server is shutting down.', 503, 1);
    if ((this.socketsByUser.get(userId)?.size ?? 0) >= CAPS.socketsPerUser) {
      throw new Refusal(429, 'Too many sockets are open at once.', 429, 30);
    }
  }

  open(grant: SocketGrant, wire: Wire): PushSocket {
    const { userId, connectionId } = grant;
    // A client that comes back on the same allocation has given up on its earlier socket.
    this.sources.context.broker.publish(userId, { kind: 'socket-opened', connectionId });
    const present: Wire['present'] = (event, endpoint) =>
      isWithin(grant.confinedTo, event) ? wire.present(event, endpoint) : undefined;
    // On Node 20 a spread would give each socket's object a hidden class of its own.
    const socket = new PushSocket(this.sources, grant, Object.assign({}, wire, { present }));
    const release = this.watch.hold(userId, grant.sessionId);
    const sockets = this.socketsByUser.get(userId) ?? new Set();
    this.socketsByUser.set(userId, sockets.add(socket));
    const leave = this.sources.attendance.arrive(userId, connectionId);
    void socket.finished.then(() => {
      leave();
      release();
      sockets.delete(socket);
      if (sockets.size === 0) this.socketsByUser.delete(userId);
    });
    void this.saveProgress(userId).then(() => socket.delivery.start());
    return socket;
  }

  /** Progress is stored lazily. This stores it now, so that a client that resumes gets nothing twice. */
  async saveProgress(userId: string): Promise<void> {
    await Promise.all(Array.from(this.socketsByUser.get(userId) ?? [], (socket) => socket.delivery.save()));
  }

  /** Sends the heartbeats and enforces the deadlines that have fallen due. */
  tick(sockets = this.all()): void {
    const now = this.sources.context.now();
    for (const socket of sockets) socket.tick(now);
  }

  /** Asks every client to reconnect, and resolves once all sockets have closed. */
  async drain(): Promise<void> {
    this.isDraining = true;
    clearInterval(this.timer);
    const sockets = this.all();
    const deadline = setTimeout(() => sockets.forEach((socket) => socket.close('shutdown')), DRAIN_MS);
    await Promise.all(sockets.flatMap((socket) => [socket.drain(), socket.finished]));
    clearTimeout(deadline);
  }

  private all(): PushSocket[] {
    const all: PushSocket[] = [];
    for (const sockets of this.socketsByUser.values()) all.push(...sockets);
    return all;
  }
}
