/**
 * A `fetch` for unit tests. `answer` gets each request and returns a `Response`, `FAILS` or `HANGS`.
 * `requests` holds them, each with the clock's time.
 */
export function scriptedFetch(clock, answer) {
  const requests = [];
  async function fetch(url, { method = 'GET', headers, body, signal }) {
    const request = { at: clock.now(), method, url: new URL(url), headers, body: body && JSON.parse(body) };
    requests.push(request);
    const outcome = answer(request);
    if (outcome === FAILS) throw new TypeError('fetch failed');
    if (outcome !== HANGS) return outcome;
    return new Promise((_, reject) => signal.addEventListener('abort', () => reject(signal.reason)));
  }
  return { fetch, requests };
}

export const FAILS = Symbol('fails');
export const HANGS = Symbol('hangs');

export function reply(status, body = {}, headers = {}) {
  return Response.json(body, { status, headers });
}

/** Credentials whose one token is always good. */
export function steadyCredentials() {
  return { token: () => 'token', confirm() {}, accepted() {}, ended: new AbortController().signal };
}

/** A feed's reader that keeps a cursor as the event stream does, and writes each report down as a line. */
export function recordingReader(clock, lines, cursor = 0) {
  return {
    cursor: () => cursor,
    report({ type, status, span, envelopes, cursor: restart }) {
      cursor = restart ?? Math.max(cursor, span?.upTo ?? 0);
      const detail = status
        ? [status.state, status.transport]
        : [type, restart, ...(envelopes ?? []).map(({ id }) => id)];
      lines.push([clock.now(), ...detail].filter((part) => part !== undefined).join(' '));
    },
  };
}
