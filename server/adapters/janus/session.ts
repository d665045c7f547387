import { once } from 'node:events';
import { WebSocket } from 'ws';

export const REQUEST_TIMEOUT_MS = 10_000;
/** Janus drops a session after a minute's silence. A short pulse also finds a Janus that has frozen. */
export const KEEP_ALIVE_MS = 5000;

/** As much of a plugin's reply or event as we read. Ids are numbers or strings, as Janus is configured. */
export interface PluginData {
  error?: string;
  error_code?: number;
  room?: number | string;
  id?: number | string;
  private_id?: number;
  list?: { room: number | string; description: string; num_participants: number }[];
  result?: { event: string; code?: number; reason?: string };
}

export interface JanusMessage {
  janus: string;
  transaction?: string;
  sender?: number;
  data?: { id: number };
  error?: { reason: string };
  /** Why a peer connection was hung up. */
  reason?: string;
  plugindata?: { data: PluginData };
  jsep?: { type: 'offer' | 'answer'; sdp: string };
  candidate?: { candidate?: string; sdpMid?: string; sdpMLineIndex?: number };
}

interface Pending {
  /** A plugin's work is acknowledged first, and answered later. */
  isForPlugin: boolean;
  settle(outcome: JanusMessage | Error): void;
}

/** One WebSocket and the session on it. Once lost it stays lost: Janus drops the session with the socket. */
export class JanusSession {
  /** Each handle's events, by its id. */
  readonly listeners = new Map<number, (message: JanusMessage) => void>();
  readonly #socket: WebSocket;
  readonly #pending = new Map<string, Pending>();
  readonly #id: Promise<number | undefined>;
  #lastTransaction = 0;
  #pulse?: NodeJS.Timeout;
  #loss?: Error;

  constructor(
    url: string,
    readonly secret: string | undefined,
    private readonly onLost: (error: Error) => void,
  ) {
    this.#socket = new WebSocket(url, 'janus-protocol', { handshakeTimeout: REQUEST_TIMEOUT_MS });
    this.#socket.on('message', (data: Buffer) => this.#receive(data.toString()));
    this.#socket.on('error', (error) => this.#lose(error));
    this.#socket.on('close', () => this.#lose(new Error('Janus closed the connection')));
    this.#id = this.#open();
    this.#id.catch((error: Error) => this.#lose(error));
  }

  /** Rejects if Janus or the plugin refuses, takes too long or is away. */
  async request(janus: string, fields: object = {}): Promise<JanusMessage> {
    return this.#send(janus, { ...fields, session_id: await this.#id });
  }

  close(): void {
    this.#stop(new Error('The gateway is closed'));
  }

  async #open(): Promise<number | undefined> {
    await once(this.#socket, 'open');
    const { data } = await this.#send('create', {});
    const keepAlive = (): void => void this.request('keepalive').catch((error: Error) => this.#lose(error));
    if (!this.#loss) this.#pulse = setInterval(keepAlive, KEEP_ALIVE_MS);
    return data?.id;
  }

  #send(janus: string, fields: object): Promise<JanusMessage> {
    if (this.#loss) return Promise.reject(this.#loss);
    const transaction = String(++this.#lastTransaction);
    return new Promise((resolve, reject) => {
      const settle = (outcome: JanusMessage | Error): void => {
        clearTimeout(timer);
        this.#pending.delete(transaction);
        if (outcome instanceof Error) reject(outcome);
        else resolve(outcome);
      };
      const timer = setTimeout(() => settle(new Error('Janus did not answer in time')), REQUEST_TIMEOUT_MS);
      this.#pending.set(transaction, { isForPlugin: janus === 'message', settle });
      this.#socket.send(JSON.stringify({ ...fields, janus, transaction, apisecret: this.secret }));
    });
  }

  #receive(text: string): void {
    const message = parse(text);
    if (!message) return this.#lose(new Error('What answers at this address is not Janus'));
    if (message.janus === 'timeout') return this.#lose(new Error('Janus dropped the session'));
    const pending = this.#pending.get(message.transaction ?? '');
    if (pending && !(pending.isForPlugin && message.janus === 'ack')) {
      const refusal = message.error?.reason ?? message.plugindata?.data.error;
      pending.settle(refusal ? new Error(refusal) : message);
    }
    this.listeners.get(message.sender ?? 0)?.(message);
  }

  #lose(error: Error): void {
    if (this.#loss) return;
    this.#stop(error);
    this.onLost(error);
  }

  #stop(error: Error): void {
    this.#loss ??= error;
    clearInterval(this.#pulse);
    this.listeners.clear();
    for (const pending of this.#pending.values()) pending.settle(error);
    this.#socket.terminate();
  }
}

function parse(text: string): JanusMessage | undefined {
  try {
    const message = JSON.parse(text) as JanusMessage;
    return typeof message.janus === 'string' ? message : undefined;
  } catch {
    return undefined;
  }
}
