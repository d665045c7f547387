import { tokenHeader } from '../api/authorized-http.ts';
import { needsExchange } from '../api/token-claims.ts';
import { Path } from '../protocol/paths.ts';
import type { HostPage } from './lease.ts';
import { parseServer } from './server-address.ts';
import type { SwcElement } from './swc-element.ts';

/** An older reply is not used. */
const FRESH_MS = 10_000;

/** Sends the request with which the client begins for a page's token, while the client's code is on its way. */
export function giveHeadStart(element: SwcElement, onPage: ReadonlySet<SwcElement>): void {
  const { headStart, defaultServer } = element.constructor as unknown as HostPage;
  const token = element.token?.trim();
  const address = element.server?.trim();
  const server = address ? parseServer(address) : defaultServer;
  const countsToken = onPage.has(element) && ![...onPage].some((other) => other.guestOnly);
  if (headStart.isTooLate || !token || !server || !countsToken || needsExchange(token)) return;
  const url = server + Path.SelfProfile;
  const headers = tokenHeader(Path.SelfProfile, token);
  const signal = AbortSignal.timeout(FRESH_MS);
  const reply = fetch(url, { headers, signal }).catch(() => undefined);
  headStart.isTooLate = true;
  headStart.replyTo = (input, init) => {
    headStart.replyTo = undefined;
    const given = new Headers(init?.headers);
    const isSame =
      input === url && Object.entries(headers).every(([name, value]) => given.get(name) === value);
    return isSame && !signal.aborted ? reply : undefined;
  };
}
