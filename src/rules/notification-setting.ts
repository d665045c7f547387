/** A toast with its sound, a silent toast, or nothing. */
export const NOTIFICATION_LEVELS = ['ALL', 'NOTIFICATION', 'OFF'] as const;
export type NotificationLevel = (typeof NOTIFICATION_LEVELS)[number];

/** Each is the name of a user option, which holds a JSON list of `{host, value}`. */
export const NOTIFICATION_SETTINGS = ['newMessage', 'incomingCalls'] as const;
export type NotificationSetting = (typeof NOTIFICATION_SETTINGS)[number];

const OUR_HOST = 'SCOM';
const HOSTS = ['OUTLOOK', OUR_HOST, 'OFFICE'];
const DEFAULT_LEVEL = 'ALL';

interface HostValue {
  host: string;
  value?: unknown;
}

/** Any client of the user's may have written the option, so its form is not taken on trust. */
function hostValues(option: string | undefined): HostValue[] {
  try {
    const list: unknown = JSON.parse(option ?? '[]');
    return Array.isArray(list) ? list.filter((entry) => typeof entry?.host === 'string') : [];
  } catch {
    return [];
  }
}

function isFor(host: string): (entry: HostValue) => boolean {
  return (entry) => entry.host.toUpperCase() === host;
}

export function levelIn(option: string | undefined): NotificationLevel {
  const { value } = hostValues(option).find(isFor(OUR_HOST)) ?? {};
  const word = typeof value === 'string' && value.toUpperCase();
  return NOTIFICATION_LEVELS.find((level) => level === word) ?? DEFAULT_LEVEL;
}

/** The option with our host's value changed, and every other host's as it was. */
export function withLevel(option: string | undefined, level: NotificationLevel): string {
  const stored = hostValues(option);
  const defaults = HOSTS.filter((host) => !stored.some(isFor(host))).map((host) => ({
    host,
    value: DEFAULT_LEVEL,
  }));
  return JSON.stringify(
    [...stored, ...defaults].map((entry) => (isFor(OUR_HOST)(entry) ? { ...entry, value: level } : entry)),
  );
}
