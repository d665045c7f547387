import { Readable } from 'node:stream';

/** Of the answer to an invoke. */
export const MAX_ANSWER_BYTES = 256 * 1024;

export interface BotRequest {
  endpoint: string;
  activity: object;
  token: string | undefined;
  timeoutMs: number;
  stop: AbortSignal;
}

export interface BotAnswer {
  /** 0 if the bot could not be reached, took too long, or said too much. */
  status: number;
  text: string;
}

async function readUpTo(body: ReadableStream<Uint8Array> | null, limit: number): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of body ? Readable.from(body) : []) {
    if ((size += chunk.length) > limit) throw new Error('The answer is too large');
    chunks.push(chunk);
  }
  return Buffer.concat(chunks).toString();
}

export async function postActivity({
  endpoint,
  activity,
  token,
  timeoutMs,
  stop,
}: BotRequest): Promise<BotAnswer> {
  const request = new AbortController();
  const abort = (): void => request.abort();
  const timer = setTimeout(abort, timeoutMs);
  stop.addEventListener('abort', abort);
  try {
    const response = await fetch(endpoint, {
      method: 'POST',
      headers: { 'content-type': 'application/json', ...(token && { authorization: `Bearer ${token}` }) },
      body: JSON.stringify(activity),
      // The operator vouched for this address alone.
      redirect: 'manual',
      signal: request.signal,
    });
    return { status: response.status, text: await readUpTo(response.body, MAX_ANSWER_BYTES) };
  } catch {
    return { status: 0, text: '' };
  } finally {
    clearTimeout(timer);
    stop.removeEventListener('abort', abort);
  }
}
