import type { EndReason } from '../../../src/rules/call.ts';
import { parsePhoneId } from '../../../src/rules/target.ts';

export interface TrunkSettings {
  sipTrunk?: string;
  sipUser?: string;
  sipPassword?: string;
}

export interface SipRoute {
  from: string;
  to: string;
  credentials?: { authuser: string; secret: string };
}

/** The caller where no account names one, as RFC 3261 spells it. */
const ANONYMOUS = 'sip:anonymous@anonymous.invalid';
/** With no space, bracket or `?`, an address cannot carry headers of its own. */
const SIP_ADDRESS = /^sips?:[\w.!~*'()%&=+$,;:@/[\]-]+$/i;

/** Undefined if there is no way to call it. Only the trunk is ever given the trunk's credentials. */
export function routeTo(
  destination: { number: string } | { sipAddress: string },
  { sipTrunk, sipUser, sipPassword }: TrunkSettings,
): SipRoute | undefined {
  if ('sipAddress' in destination) {
    const to = destination.sipAddress;
    return SIP_ADDRESS.test(to) ? { from: ANONYMOUS, to } : undefined;
  }
  const number = parsePhoneId(destination.number)?.slice('4:'.length);
  const [, scheme, host, parameters] = /^(sips?):([^;]+)(.*)$/i.exec(sipTrunk ?? '') ?? [];
  if (!number || !scheme) return undefined;
  // Some providers' user names have a domain of their own.
  const account = sipUser?.includes('@') ? sipUser : `${sipUser ?? 'anonymous'}@${host}`;
  return {
    from: `sip:${account}`,
    to: `${scheme.toLowerCase()}:${number}@${host}${parameters}`,
    credentials: sipUser && sipPassword ? { authuser: sipUser, secret: sipPassword } : undefined,
  };
}

export const needsTls = ({ to }: SipRoute): boolean => /^sips:|;transport=tls\b/i.test(to);

const BUSY = [486, 600];
const DECLINED = [603, 607, 608];
/** Time-out, unavailable and terminated. Before any ring they mean that nothing was reached. */
const GAVE_UP = [408, 480, 487];

/** Why a call that nobody picked up ended, by its last SIP status. */
export function refusalReason(status: number, hasRung: boolean): EndReason {
  if (BUSY.includes(status)) return 'busy';
  if (DECLINED.includes(status)) return 'declined';
  return hasRung && GAVE_UP.includes(status) ? 'no-answer' : 'unreachable';
}
