/** A bot answers our request only when its turn is over, and a turn may call slow services. */
const BOT_TURN_TIMEOUT_MS = 120_000;

/** Resolves to the HTTP status, or 0 if the bot could not be reached. */
export async function postActivity(endpoint: string, activity: object, stop: AbortSignal): Promise<number> {
  const request = new AbortController();
  const abort = (): void => request.abort();
  const timer = setTimeout(abort, BOT_TURN_TIMEOUT_MS);
  stop.addEventListener('abort', abort);
  try {
    const response = await fetch(endpoint, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify(activity),
      // The operator vouched for this address alone.
      redirect: 'manual',
      signal: request.signal,
    });
    await response.body?.cancel();
    return response.status;
  } catch {
    return 0;
  } finally {
    clearTimeout(timer);
    stop.removeEventListener('abort', abort);
  }
}
